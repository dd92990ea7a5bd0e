#include "app/explorer/tabs/host_code_tab.h"

#include "core/tables/call_tree_table.h"
#include "core/tables/contents.h"
#include "widgets/base/labels.h"
#include "widgets/views/flame_graph_view.h"

#include <QComboBox>

namespace nsx {
namespace {

constexpr int kFlameView = 0;
constexpr int kBottomUpView = 2;

TableTab::View treeView(const char* key, const QString& title) {
    return {key, title,
            [](const TableTab::Subject& subject) {
                Table table = callTreeTable(subject.tree.get());
                if (!table.rows.empty())
                    table.note = (subject.stacks.span ? Message::tr("The selected span. %1")
                                                      : Message::tr("The analysis window. %1"))
                                     .with(table.note);
                return table;
            },
            [](const TableTab::Subject& subject) { return hasStacks(subject.analysis()); }, true};
}

} // namespace

HostCodeTab::HostCodeTab(Session& session)
    : TableTab(session, {treeView(view_key::kFlameGraph, tr("Flame graph")), treeView("top_down", tr("Top-down")),
                         treeView("bottom_up", tr("Bottom-up"))}),
      m_session(session), m_time(new QComboBox), m_language(new QComboBox), m_flames(new FlameGraphView) {
    m_time->addItems({tr("While the GPU idles"), tr("All the time")});
    described(m_time, tr("Which samples"), tr("Count only the time in which the GPU had nothing to do, or all of it"));
    m_language->addItems({tr("Python"), tr("Native code")});
    described(m_language, tr("Language"), tr("Whose stacks to show"));
    for (QComboBox* choice : {m_time, m_language}) {
        addControl(choice);
        connect(choice, &QComboBox::currentIndexChanged, this, &TablePanel::choiceChanged);
    }
    // Stacks are deep.
    tableView().setIndentation(14);
    setFilterHint(tr("Find functions"), tr("Mark the functions with this text in their name or file"));
    addChart(
        m_flames,
        [](const Subject& subject) {
            return subject.view == kFlameView ? std::optional(subject.tree.get()) : std::nullopt;
        },
        [this](std::optional<CallTree> tree) { showTree(std::move(tree).value_or(CallTree())); });
    m_flames->hide();

    connect(this, &TablePanel::filterChanged, m_flames, &FlameGraphView::setSearch);
    connect(m_flames, &FlameGraphView::eventsChosen, this, &HostCodeTab::choose);
    // The old bars stand for another run's functions.
    connect(&session, &Session::explanationChanged, this, [this] { m_flames->setTree({}); });
    connect(&session, &Session::selectionChanged, this, [this] {
        if (m_session.focused().selectedSpan() != m_span)
            emit choiceChanged();
    });
}

void HostCodeTab::complete(Subject& subject) {
    const bool hasBoth = languagesOf(subject.analysis().trace()).size() > 1;
    m_language->setVisible(hasBoth);
    m_span = m_session.focused().selectedSpan();
    subject.stacks = {m_time->currentIndex() == 0 && subject.analysis().trace().rankCount > 0,
                      hasBoth ? std::optional(CodeLanguage(m_language->currentIndex())) : std::nullopt, m_span,
                      subject.rank};
    const CallTree::Direction direction = subject.view == kBottomUpView ? CallTree::BottomUp : CallTree::TopDown;
    subject.tree =
        std::async(std::launch::deferred, [explanation = subject.explanation, stacks = subject.stacks, direction] {
            return callTree(explanation->analysis, stacks, direction);
        });
}

/// Without bars the table stays, and says why.
void HostCodeTab::showTree(CallTree tree) {
    const bool hasBars = tree.nodes.size() > 1;
    QWidget* shown = hasBars ? static_cast<QWidget*>(m_flames) : &tableView();
    QWidget* hidden = hasBars ? static_cast<QWidget*>(&tableView()) : m_flames;
    shown->show();
    if (window()->focusWidget() == hidden)
        shown->setFocus();
    hidden->hide();
    m_flames->setTree(std::move(tree));
    if (!culprit().functions.empty())
        m_flames->pointAt(m_flames->tree().longestOf(culprit().functions.front()));
}

} // namespace nsx
