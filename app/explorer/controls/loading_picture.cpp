#include "app/explorer/controls/loading_picture.h"

namespace nsx {
namespace {

/// A trace that opens sooner shows no picture, which would only flicker.
constexpr int kFirstMilliseconds = 300;
constexpr int kPollMilliseconds = 150;
constexpr int kStripHeight = 150;

} // namespace

LoadingPicture::LoadingPicture(Session& session, QWidget& page) : m_session(session), m_page(page) {
    hide();
    connect(&m_poll, &QTimer::timeout, this, &LoadingPicture::refresh);
    connect(&session, &Session::busyChanged, this, [this] {
        if (!m_session.sketch())
            refresh();
        else if (!m_poll.isActive())
            m_poll.start(kFirstMilliseconds);
    });
}

void LoadingPicture::refresh() {
    const std::shared_ptr<const Sketch> sketch = m_session.sketch();
    if (sketch)
        m_poll.start(kPollMilliseconds);
    else
        m_poll.stop();
    setPicture(sketch ? sketch->picture() : Sketch::Picture());
    const bool isShown = !picture().lanes.empty();
    const bool isStrip = m_session.run().isOpen() || m_session.sweep().isOpen();
    setMinimumHeight(kStripHeight);
    setSizePolicy(QSizePolicy::Preferred, isStrip ? QSizePolicy::Fixed : QSizePolicy::Expanding);
    m_page.setHidden(isShown && !isStrip);
    setVisible(isShown);
}

} // namespace nsx
