#pragma once

#include <QString>

namespace nsx {

/// One thing to do about a comparison or a sweep. Both parts are prose, and whole sentences.
struct Task {
    QString lead;
    QString text;
};

/// What a reader takes in at a glance.
constexpr size_t kMostTasks = 3;

} // namespace nsx
