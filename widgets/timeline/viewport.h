#pragma once

#include "core/trace/span.h"

#include <QElapsedTimer>
#include <QObject>

namespace nsx {

/// The span of time that a timeline shows, and the spans that it showed before.
class Viewport : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    Span span() const { return m_span; }
    /// Counts the requests to move, those to where it already was too.
    int moves() const { return m_moves; }
    /// Starts afresh, without history. `home` is what "everything" shows; the view cannot stray far from `limits`.
    void reset(Span limits, Span home);

    /// A jump, which `back` undoes.
    void show(Span span);
    /// Shows `span` with a margin.
    void fit(Span span);
    void showEverything() { fit(m_home); }
    /// Brings `span` into view, changing the zoom only where it would be too small to see or too large to fit.
    void reveal(Span span);
    void back();

    /// Gestures. A run of them without a pause is one entry of the history.
    void zoom(double factor, Nanos around);
    void pan(Nanos by) { slide(m_span.shifted(by)); }
    void slide(Span span);
    /// Shows exactly `span`, beyond the limits too, as the view that this one is linked to does.
    void follow(Span span) { set(span); }

signals:
    void changed();

private:
    Span constrained(Span span) const;
    void remember();
    void set(Span span);

    Span m_limits = {0, kSecond};
    Span m_home = m_limits;
    Span m_span = m_limits;
    std::vector<Span> m_history;
    int m_moves = 0;
    QElapsedTimer m_sinceGesture;
};

} // namespace nsx
