#include "app/explorer/tabs/report_tab.h"

#include "core/report/comparison_document.h"
#include "core/report/report.h"
#include "widgets/base/labels.h"

namespace nsx {

ReportTab::ReportTab(Session& session, bool isOfComparison) : m_session(session), m_isOfComparison(isOfComparison) {
    described(this, tr("Report"), tr("File > Export report writes it, with its tables"));
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(12);
    for (const auto signal : {&Session::explanationChanged, &Session::comparisonChanged, &Session::optionsChanged}) {
        connect(&session, signal, this, [this] {
            m_job.cancel();
            clear();
            m_isStale = true;
            refresh();
        });
    }
}

void ReportTab::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    refresh();
}

void ReportTab::refresh() {
    const ExplanationPtr explanation = m_session.focused().explanation();
    if (!isVisible() || !explanation || !std::exchange(m_isStale, false))
        return;
    ReportOptions options = m_session.request().reportOptions;
    options.hasHtml = false;
    m_job.start(
        [explanation, comparison = m_isOfComparison ? m_session.comparison() : nullptr, options](Progress&) {
            return toPreviewHtml(comparison ? comparisonDocument(*comparison)
                                            : reportDocument(*explanation, nullptr, options));
        },
        [this](const QString& html) { setHtml(html); });
}

} // namespace nsx
