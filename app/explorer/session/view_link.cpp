#include "app/explorer/session/view_link.h"

#include <QScopedValueRollback>

namespace nsx {

ViewLink::ViewLink(OpenRun& baseline, OpenRun& candidate) : m_baseline(baseline), m_candidate(candidate) {
    for (OpenRun* run : {&baseline, &candidate})
        connect(&run->viewport(), &Viewport::changed, this, [this, run] { follow(*run); });
}

void ViewLink::setOn(bool isOn) {
    m_isOn = isOn;
    rememberOffset();
}

void ViewLink::rememberOffset() {
    m_offset = m_candidate.viewport().span().start - m_baseline.viewport().span().start;
}

void ViewLink::follow(OpenRun& leader) {
    if (!m_isOn || m_isMoving)
        return;
    const QScopedValueRollback moving(m_isMoving, true);
    otherThan(leader).viewport().follow(
        leader.viewport().span().shifted(&leader == &m_candidate ? -m_offset : m_offset));
}

void ViewLink::align(const Alignment& spans) {
    const Nanos length = std::max({spans.baseline.length(), spans.candidate.length(), kMicrosecond});
    const Span fromStart = {-length / 50, length + length / 20};
    const QScopedValueRollback moving(m_isMoving, true);
    m_baseline.viewport().follow(fromStart.shifted(spans.baseline.start));
    m_candidate.viewport().follow(fromStart.shifted(spans.candidate.start));
    rememberOffset();
}

void ViewLink::step(OpenRun& leader, int by) {
    const QScopedValueRollback moving(m_isMoving, true);
    leader.step(by);
    if (m_isOn) {
        otherThan(leader).step(by);
        rememberOffset();
    }
}

} // namespace nsx
