#pragma once

#include "app/command_line.h"
#include "app/explorer/session/open_run.h"
#include "app/explorer/session/open_sweep.h"
#include "app/explorer/session/view_link.h"
#include "core/compare/comparison.h"
#include "core/tables/leads.h"

namespace nsx {

/// All of the window's state. Panels talk to it, never to each other.
class Session : public QObject {
    Q_OBJECT
public:
    Session();

    /// The run itself, which in a comparison is the candidate, B.
    OpenRun& run() { return m_run; }
    OpenRun& baseline() { return m_baseline; }
    /// The one that keys act on and that a run's own panels describe.
    OpenRun& focused() { return *m_focused; }
    OpenRun& unfocused() { return otherThan(*m_focused); }
    void focus(OpenRun& run);
    /// It stays open behind any run, and shows again when that is closed.
    OpenSweep& sweep() { return m_sweep; }
    bool showsSweep() const { return m_sweep.isOpen() && !m_run.isOpen(); }
    /// A file's name for the comparison, the run, or else the sweep.
    QString title() const;
    /// What would open the same run again.
    Request request() const;
    /// The files behind what is open, which no output may replace.
    QStringList inputFiles() const;
    /// What was last asked for, whether or not it could be opened.
    const Request& lastRequest() const { return m_lastRequest; }

    /// What is open stays so until the new runs have loaded, and if they cannot be.
    void open(const Request& request, const std::function<void()>& then = {});
    void open(const QStringList& paths) { open(requestFor(paths)); }
    void openSweep(const QStringList& paths);
    /// Opens a folder of runs as a sweep. For any other folder it calls `otherwise`.
    void openIfSweep(const QString& folder, const std::function<void()>& otherwise);
    /// One row of the sweep, or two as a comparison, whose baseline is the reference or else the first.
    void openFromSweep(const std::vector<size_t>& rows);
    /// The run, or else the sweep.
    void close();
    /// Writes what the command does with --html. `otherInputs`, such as a saved view, are not replaced either.
    void exportReport(const QString& folder, const QStringList& otherInputs = {});
    void loadPhaseMap(const QString& path);
    /// Each must be a text that `parseEdits` takes.
    void setScenarios(const QStringList& scenarios);

    /// Null unless two runs are open.
    const ComparisonPtr& comparison() const { return m_comparison; }
    /// What is open becomes the baseline.
    void compareWith(const QStringList& paths);
    void swap();
    /// Keeps the focused run.
    void closeComparison();
    /// For both runs of a comparison. Nothing stands for all classes.
    void setClass(std::optional<StepClass> kind);
    /// Whether the panels describe the comparison rather than the focused run.
    bool showsComparison() const { return m_comparison && m_showsComparison; }
    void showComparison(bool isShown);
    bool isLinked() const { return m_link.isOn(); }
    void setLinked(bool isLinked);
    /// Shows each run's median step, on one scale.
    void alignAtMedianSteps();
    /// Shows the same layer of both runs.
    void alignAtLayers();

    /// In both runs while the comparison is shown, and else in the focused one.
    void light(const EventFilter& filter);
    void goTo(const EventFilter& filter);
    /// The same for events of `run` that need not lie in its typical step.
    void seek(OpenRun& run, const EventFilter& filter);
    /// What is typed in the search box, by substring or by pattern. Setting it lights nothing.
    const EventFilter& search() const { return m_search; }
    void setSearch(const EventFilter& search);
    /// The key of the view that the bottom dock shows.
    const std::string& shownView() const { return m_shownView; }
    void noteShownView(const std::string& key) { m_shownView = key; }
    /// Moves the view on by whole steps, in both runs if they are linked.
    void step(int by) { m_link.step(*m_focused, by); }

    /// Null unless something is loading or being written.
    const Progress* progress() const;
    /// Of the trace that is being loaded, and else null.
    std::shared_ptr<const Sketch> sketch() const { return m_sketch; }
    void cancel();

signals:
    void opened();
    void sweepChanged();
    void exported(const QString& folder, const nsx::MovedFiles& moves);
    void failed(const nsx::Error& error);
    void busyChanged();
    void optionsChanged();
    /// A panel offers to ask the user for them.
    void modelInputsWanted();
    void viewWanted(const nsx::Lead& lead);
    /// As a new scenario.
    void fixWanted(const nsx::Edits& edits);
    void searchChanged();
    /// The comparison itself, whether it is shown, or whether its timelines are linked.
    void comparisonChanged();

    // Of the focused run, or because the focus has moved
    void explanationChanged();
    void selectionChanged();
    /// Of either run.
    void highlightChanged();

private:
    struct Loaded {
        LoadedRun run;
        LoadedRun baseline;
        ComparisonPtr comparison;
    };
    /// With the options in force but for the model's and the scenarios, which were another run's, and with the
    /// automatic window.
    Request requestFor(const QStringList& paths) const;
    void exportSweep(const QString& folder, const QStringList& inputs);
    void watch(OpenRun& run);
    /// Runs `work(sketch, progress)` as the one loading job.
    template <typename Work, typename Done>
    void startLoading(Work work, Done done);
    void adopt(Loaded loaded);
    /// Those of a run that is open already, on either side.
    std::vector<Mark> marksOf(const LoadedRun& loaded) const;

    void recompare();
    void pointAt(const Alignment& spans);
    OpenRun& otherThan(const OpenRun& run) { return &run == &m_run ? m_baseline : m_run; }

    Request m_lastRequest;
    std::shared_ptr<Sketch> m_sketch;
    RunOptions m_runOptions;
    ReportOptions m_reportOptions;
    OpenRun m_run;
    OpenRun m_baseline;
    ViewLink m_link{m_baseline, m_run};
    OpenSweep m_sweep;
    OpenRun* m_focused = &m_run;
    ComparisonPtr m_comparison;
    EventFilter m_search = {EventFilter::Substring};
    std::string m_shownView;
    bool m_showsComparison = true;
    bool m_isAdopting = false; ///< The new runs come with their comparison.
    Job m_loading;
    Job m_comparing;
    Job m_exporting;
};

} // namespace nsx
