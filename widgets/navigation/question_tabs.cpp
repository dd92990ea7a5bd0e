#include "widgets/navigation/question_tabs.h"

#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <QBoxLayout>
#include <QStackedWidget>
#include <QTabBar>

#include <algorithm>

namespace nsx {
namespace {

struct TabEntry {
    int id;
    QString title;
    QString tip;
};

/// QTabBar's arrow keys step onto hidden tabs, so those that do not show are removed.
void fillBar(QTabBar& bar, const std::vector<TabEntry>& entries, int current) {
    const QSignalBlocker quiet(bar);
    while (bar.count() > int(entries.size()))
        bar.removeTab(bar.count() - 1);
    for (int tab = 0; tab < int(entries.size()); ++tab) {
        const TabEntry& entry = entries[size_t(tab)];
        if (tab == bar.count())
            bar.addTab({});
        bar.setTabText(tab, entry.title);
        bar.setTabToolTip(tab, entry.tip);
        bar.setTabData(tab, entry.id);
        if (entry.id == current)
            bar.setCurrentIndex(tab);
    }
}

} // namespace

QuestionTabs::QuestionTabs(QWidget* parent)
    : QWidget(parent), m_questionBar(described(new QTabBar, tr("Questions"), tr("Choose a question"))),
      m_pageBar(described(new QTabBar, tr("Tabs"), tr("The tabs that answer this question"))),
      m_stack(new QStackedWidget) {
    m_questionBar->setObjectName("questions");
    m_questionBar->setFont(theme::font(1, QFont::DemiBold));
    m_questionBar->setUsesScrollButtons(false);
    auto* divider = new QFrame;
    divider->setFrameShape(QFrame::VLine);
    divider->setForegroundRole(QPalette::Mid);
    divider->setFixedSize(13, fontMetrics().height() + 4);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(5, 0, 0, 0);
    row->addWidget(m_questionBar);
    row->addWidget(divider);
    row->addWidget(m_pageBar, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(row);
    layout->addWidget(m_stack, 1);
    for (QTabBar* bar : {m_questionBar, m_pageBar}) {
        bar->setDrawBase(false);
        bar->setExpanding(false);
    }

    const auto chooseQuestion = [this](int tab) { showQuestion(m_questionBar->tabData(tab).toInt()); };
    connect(m_questionBar, &QTabBar::currentChanged, this, chooseQuestion);
    // A click on the chosen question leads back from the page that all share.
    connect(m_questionBar, &QTabBar::tabBarClicked, this, [this, chooseQuestion](int tab) {
        if (tab == m_questionBar->currentIndex())
            chooseQuestion(tab);
    });
    connect(m_pageBar, &QTabBar::currentChanged, this,
            [this](int tab) { showPage(m_pages[m_pageBar->tabData(tab).toUInt()].widget); });
}

void QuestionTabs::addQuestion(const QString& title, const QString& tip) {
    m_questions.push_back({title, tip});
}

void QuestionTabs::addPage(const Page& page) {
    const auto comesBefore = [](const Page& a, const Page& b) {
        return a.question.value_or(INT_MAX) < b.question.value_or(INT_MAX);
    };
    m_pages.insert(std::upper_bound(m_pages.begin(), m_pages.end(), page, comesBefore), page);
    m_stack->addWidget(page.widget);
    refreshBars();
}

QWidget* QuestionTabs::currentPage() const {
    return m_stack->currentWidget();
}

const QuestionTabs::Page& QuestionTabs::pageOf(const QWidget* widget) const {
    return *std::find_if(m_pages.begin(), m_pages.end(), [widget](const Page& page) { return page.widget == widget; });
}

void QuestionTabs::offerPages(const std::function<bool(const QWidget*)>& isOffered) {
    for (Page& page : m_pages)
        page.isOffered = isOffered(page.widget);
    bool isSettled = pageOf(currentPage()).isOffered || showQuestion(m_question);
    for (int question = 0; !isSettled && question < int(m_questions.size()); ++question)
        isSettled = showQuestion(question);
    refreshBars();
}

void QuestionTabs::showPage(QWidget* page) {
    if (const std::optional<int> question = pageOf(page).question) {
        m_question = *question;
        m_questions[size_t(m_question)].lastPage = page;
    }
    const bool isNew = page != currentPage();
    m_stack->setCurrentWidget(page);
    refreshBars();
    if (isNew)
        emit currentChanged();
}

bool QuestionTabs::showQuestion(int question) {
    QWidget* chosen = nullptr;
    for (const Page& page : m_pages) {
        if (page.question == question && page.isOffered &&
            (!chosen || page.widget == m_questions[size_t(question)].lastPage))
            chosen = page.widget;
    }
    if (chosen)
        showPage(chosen);
    return chosen != nullptr;
}

void QuestionTabs::showNextPage(bool isForward) {
    auto at = size_t(&pageOf(currentPage()) - m_pages.data());
    do
        at = (at + (isForward ? 1 : m_pages.size() - 1)) % m_pages.size();
    while (!hasTab(m_pages[at]));
    showPage(m_pages[at].widget);
}

void QuestionTabs::refreshBars() {
    std::vector<TabEntry> questions;
    std::vector<TabEntry> tabs;
    for (const Page& page : m_pages) {
        if (!hasTab(page))
            continue;
        if (page.question && (questions.empty() || questions.back().id != *page.question)) {
            const Question& question = m_questions[size_t(*page.question)];
            questions.push_back({*page.question, question.title, question.tip});
        }
        if (page.question.value_or(m_question) == m_question)
            tabs.push_back({int(&page - m_pages.data()), page.title, page.tip});
    }
    fillBar(*m_questionBar, questions, m_question);
    fillBar(*m_pageBar, tabs, int(&pageOf(currentPage()) - m_pages.data()));
}

} // namespace nsx
