#pragma once

#include "app/explorer/session/session.h"
#include "widgets/timeline/sketch_view.h"

#include <QTimer>

namespace nsx {

/// Shows a large trace filling in while it loads. It takes the place of `page` where that has nothing open, and else a
/// strip above it.
class LoadingPicture : public SketchView {
    Q_OBJECT
public:
    LoadingPicture(Session& session, QWidget& page);

private:
    void refresh();

    Session& m_session;
    QWidget& m_page;
    QTimer m_poll;
};

} // namespace nsx
