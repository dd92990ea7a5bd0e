#include "widgets/panels/side_panel.h"

#include "widgets/base/labels.h"
#include "widgets/panels/layouts.h"

#include <QBoxLayout>
#include <QLabel>

namespace nsx {
namespace {

QLabel* headingLabel(const QString& text) {
    QLabel* label = plainLabel(1.08, QFont::DemiBold);
    label->setText(text);
    label->setContentsMargins(0, 6, 0, 0);
    return label;
}

} // namespace

SidePanel::SidePanel(const QString& chartTitle, QWidget* chart, QWidget* parent)
    : QScrollArea(parent), m_content(new QVBoxLayout) {
    auto* page = new QWidget;
    page->setBackgroundRole(QPalette::Base);
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(12, 2, 12, 12);
    if (chart) {
        layout->addWidget(headingLabel(chartTitle));
        layout->addWidget(chart);
    }
    layout->addLayout(m_content);
    layout->addStretch(1);
    m_content->setSpacing(8);
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(300);
}

void SidePanel::clear() {
    clearLayout(*m_content);
}

void SidePanel::add(QWidget* widget) {
    m_content->addWidget(widget);
}

void SidePanel::addHeading(const QString& text) {
    add(headingLabel(text));
}

void SidePanel::addNotes(const QString& heading, const QStringList& notes) {
    if (!notes.isEmpty())
        addHeading(heading);
    for (const QString& note : notes) {
        QLabel* label = muted(proseLabel());
        label->setText(proseHtml(note));
        add(label);
    }
}

} // namespace nsx
