#pragma once

#include "app/explorer/session/session.h"
#include "core/analysis/host_code/call_tree.h"
#include "core/tables/table_input.h"
#include "widgets/panels/table_panel.h"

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

        const Analysis& analysis() const { return explanation->analysis; }
        TableInput input() const {
            TableInput made(analysis(), options, TableScope::Window);
            made.rank = rank;
            return made;
        }
    };
    struct View {
        QString title;
        std::function<Table(const Subject&)> make;
        bool isByRank = false;
    };

    TableTab(Session& session, std::vector<View> views);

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

protected:
    /// Adds what the tab's own controls choose.
    virtual void complete(Subject& /*subject*/) {}

private:
    void invalidate();
    void refresh();

    Session& m_session;
    std::vector<View> m_views;
    bool m_isStale = true;
    Job m_job;
};

} // namespace nsx
