#include "widgets/timeline/viewport.h"

namespace nsx {
namespace {

constexpr Nanos kShortestView = 100;
constexpr qint64 kGesturePauseMs = 600;
constexpr size_t kLongestHistory = 200;

Span withMargin(Span span) {
    const Nanos margin = std::max(span.length() / 50, kShortestView / 2);
    return {span.start - margin, span.end + margin};
}

} // namespace

void Viewport::reset(Span limits, Span home) {
    m_limits = withMargin(limits);
    m_home = home;
    m_history.clear();
    m_sinceGesture.invalidate();
    set(constrained(withMargin(home)));
}

Span Viewport::constrained(Span span) const {
    const Nanos length = std::clamp(span.length(), kShortestView, m_limits.length());
    const Nanos start = std::clamp(span.middle() - length / 2, m_limits.start, m_limits.end - length);
    return {start, start + length};
}

void Viewport::remember() {
    if (m_history.size() == kLongestHistory)
        m_history.erase(m_history.begin());
    m_history.push_back(m_span);
}

void Viewport::set(Span span) {
    ++m_moves;
    if (std::exchange(m_span, span) != span)
        emit changed();
}

void Viewport::show(Span span) {
    m_sinceGesture.invalidate();
    if (constrained(span) != m_span)
        remember();
    set(constrained(span));
}

void Viewport::fit(Span span) {
    show(withMargin(span));
}

void Viewport::reveal(Span span) {
    Nanos length = m_span.length();
    if (span.length() > length)
        length = withMargin(span).length();
    else if (!span.empty() && span.length() < length / 400)
        length = span.length() * 30;
    else if (m_span.contains(span))
        return;
    show({span.middle() - length / 2, span.middle() - length / 2 + length});
}

void Viewport::back() {
    if (m_history.empty())
        return;
    const Span previous = m_history.back();
    m_history.pop_back();
    m_sinceGesture.invalidate();
    set(previous);
}

void Viewport::zoom(double factor, Nanos around) {
    const auto before = double(m_span.length());
    const double length = std::clamp(before / factor, double(kShortestView), double(m_limits.length()));
    const Nanos start = around - std::llround(double(around - m_span.start) * length / before);
    slide({start, start + std::llround(length)});
}

void Viewport::slide(Span span) {
    if (constrained(span) == m_span)
        return;
    if (!m_sinceGesture.isValid() || m_sinceGesture.hasExpired(kGesturePauseMs))
        remember();
    m_sinceGesture.start();
    set(constrained(span));
}

} // namespace nsx
