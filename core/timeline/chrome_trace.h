#pragma once

#include "core/timeline/timeline.h"

namespace nsx {

/// The events that touch `span`, in Chrome's trace format, which Perfetto opens: one process a group and one thread a
/// lane. Times count from the span's start. Throws an Error, which names `path`, where there are too many for a
/// browser.
QByteArray chromeTrace(const Timeline& timeline, Span span, const QString& path);

} // namespace nsx
