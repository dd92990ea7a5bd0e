#pragma once

#include "app/explorer/session/session.h"
#include "core/analysis/host_code/call_tree.h"
#include "core/tables/table_input.h"
#include "widgets/tables/table_panel.h"

#include <future>

namespace nsx {

/// A table panel that computes its table in the background, and only while it is in view.
class TableTab : public TablePanel {
    Q_OBJECT
public:
    /// What a table may be made from. It is a copy, as the session can move on meanwhile.
    struct Subject {
        ExplanationPtr explanation;
        ComparisonPtr comparison;
        int view = 0;
        std::optional<RankId> rank;
        ReportOptions options;
        StackChoice stacks;
        /// Of those stacks. The first to ask builds it, so that a table and its chart share one.
        std::shared_future<CallTree> tree;

        const Analysis& analysis() const { return explanation->analysis; }
        TableInput input() const {
            TableInput made(analysis(), options, TableScope::Window);
            made.rank = rank;
            return made;
        }
    };
    struct View {
        std::string key; ///< Saved views store it, so it must not change.
        QString title;
        std::function<Table(const Subject&)> make;
        std::function<bool(const Subject&)> canBeFilled;
        bool isByRank = false;
    };

    TableTab(Session& session, std::vector<View> views);

    const std::vector<View>& views() const { return m_views; }
    const std::string& viewKey() const { return m_views[size_t(view())].key; }
    const std::vector<int>& fillableViews() const { return m_fillable; }
    /// Shows the lead's view, and points at its culprit. Returns false where the view is another tab's.
    bool follow(const Lead& lead);
    /// What the user last chose in this tab.
    const EventFilter& chosenEvents() const { return m_chosen; }

    /// Adds a chart beside the table, unless it has a place there already. `make(subject)` runs in the background, and
    /// `show(result)` afterwards.
    template <typename Make, typename Show>
    void addChart(QWidget* chart, Make make, Show show) {
        if (!chart->parentWidget())
            TablePanel::addChart(chart);
        auto* job = new Job(this);
        connect(this, &TableTab::subjectChanged, job, [=](const Subject& subject) {
            job->start([make, subject](Progress&) { return make(subject); }, show);
        });
    }

signals:
    void subjectChanged(const nsx::TableTab::Subject& subject);
    void tableMade(const nsx::Table& table);

protected:
    /// Adds what the tab's own controls choose.
    virtual void complete(Subject& /*subject*/) {}
    void choose(const EventFilter& events);
    /// That of the last lead, until the user chooses another view or the run changes.
    const EventFilter& culprit() const { return m_lead.culprit; }

private:
    Subject baseSubject() const;
    void offerFillableViews();
    void invalidate();
    void refresh();

    Session& m_session;
    std::vector<View> m_views;
    std::vector<int> m_fillable;
    Lead m_lead;
    EventFilter m_chosen;
    bool m_isStale = true;
    Job m_job;
};

} // namespace nsx
