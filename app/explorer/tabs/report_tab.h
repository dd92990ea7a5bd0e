#pragma once

#include "app/explorer/session/session.h"

#include <QTextBrowser>

namespace nsx {

/// A preview of report.md or of comparison.md, made while it is in view.
class ReportTab : public QTextBrowser {
    Q_OBJECT
public:
    ReportTab(Session& session, bool isOfComparison);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Session& m_session;
    bool m_isOfComparison;
    bool m_isStale = true;
    Job m_job;
};

} // namespace nsx
