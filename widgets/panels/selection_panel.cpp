#include "widgets/panels/selection_panel.h"

#include "widgets/theme.h"

#include <QBoxLayout>
#include <QTextBrowser>

namespace nsx {

SelectionPanel::SelectionPanel(QWidget* parent) : QWidget(parent), m_details(new QTextBrowser) {
    m_details->setFrameShape(QFrame::NoFrame);
    m_details->setAccessibleName(tr("Details"));
    m_details->document()->setDocumentMargin(8);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_details);
    showNothing();
}

void SelectionPanel::showNothing() {
    m_details->setPlainText(tr("Click an event in the timeline, or drag over a span of time."));
}

void SelectionPanel::showEventDetails(const EventDetails& details) {
    // Short facts stand three abreast, since the dock is wide and low.
    constexpr qsizetype kLongValue = 32;
    constexpr int kAbreast = 3;
    QString shortFacts;
    QString longFacts;
    int count = 0;
    for (const EventDetails::Fact& fact : details.facts) {
        const QString cells =
            QString("<td style='color:%1;white-space:pre'>%2&nbsp;&nbsp;</td><td %3>%4&emsp;&emsp;</td>")
                .arg(theme::mutedText().name(), theme::translated(fact.title),
                     fact.value.size() > kLongValue ? "colspan=6" : "", fact.value.toHtmlEscaped());
        if (fact.value.size() > kLongValue)
            longFacts += "<tr>" + cells;
        else
            shortFacts += (count++ % kAbreast == 0 ? "<tr>" : "") + cells;
    }
    m_details->setHtml("<b>" + details.title.toHtmlEscaped() + "</b><table cellspacing=3>" + shortFacts +
                       "</table><table cellspacing=3>" + longFacts + "</table>");
}

} // namespace nsx
