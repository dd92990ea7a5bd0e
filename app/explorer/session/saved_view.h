#pragma once

#include "app/explorer/session/session.h"

#include <QCoreApplication>

namespace nsx {

/// What is open and how it is looked at, as a small JSON file. Its paths are relative to itself, so that it can travel
/// with the traces.
class SavedView {
    Q_DECLARE_TR_FUNCTIONS(nsx::SavedView)
public:
    static constexpr const char* kEnding = ".view.json";

    explicit SavedView(Session& session);
    /// Throws an Error.
    static SavedView load(const QString& path);
    /// Whether the file is a view, whole or damaged, rather than a trace.
    static bool isIn(const QString& path);
    /// For a file at `path`.
    QByteArray toJson(const QString& path) const;

    void setRunOptions(const RunOptions& options) { m_request.runOptions = options; }
    /// Opens the sweep, if there is one, and then the runs.
    void openIn(Session& session) const;
    /// Loads the runs, and then restores how they were looked at.
    void openRunsIn(Session& session) const;

private:
    /// An event by where it is drawn, which holds however much of the trace is read.
    struct Selection {
        Span span;
        QString lane;   ///< Empty where the span itself is selected.
        size_t row = 0; ///< Among the lane's tracks.
    };
    /// Times are on the export's own clock.
    struct RunView {
        WindowChoice window;
        std::optional<Span> zoom;
        std::optional<LaneState> lanes;
        std::vector<Mark> marks;
        std::optional<Selection> selection;
    };
    friend class ViewCodec;

    SavedView() = default;
    static RunView viewOf(OpenRun& run);
    static void restore(const Selection& selection, OpenRun& run);
    static void restore(const RunView& view, OpenRun& run);

    Request m_request;
    RunView m_run;
    RunView m_baseline;
    Request m_sweep; ///< Without paths where there is none.
    QString m_reference;
    bool m_isLinked = true;
    EventFilter m_search = {EventFilter::Substring};
    std::string m_tab;
};

} // namespace nsx
