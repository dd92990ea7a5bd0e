// A SavedView as a file.

#include "app/explorer/session/saved_view.h"

#include "core/base/files/input_file.h"
#include "core/base/files/text_file.h"
#include "core/base/json.h"

#include "core/report/formats/table_files.h"

#include <QDir>

namespace nsx {

/// Between a view and its JSON. Reading throws Json::exception where a value has the wrong type.
class ViewCodec {
public:
    /// Version 2 may lack a run. A view that has one is still written as version 1, which every release opens.
    static constexpr int kVersion = 2;

    explicit ViewCodec(const QString& path) : m_path(path), m_folder(QFileInfo(path).absolutePath()) {}

    Json write(const SavedView& view) const {
        const Request& request = view.m_request;
        Json json = {
            {"format_version", request.paths.isEmpty() ? kVersion : 1},
            {"run", request.paths.isEmpty() ? Json() : write(request.paths, view.m_run)},
            {"baseline", request.baselinePaths.isEmpty() ? Json() : write(request.baselinePaths, view.m_baseline)},
            {"linked", view.m_isLinked},
            {"search", {{"text", view.m_search.text}, {"regex", view.m_search.by == EventFilter::Pattern}}},
            {"tab", view.m_tab}};
        json.update(writeOptions(request));
        if (!view.m_sweep.paths.isEmpty()) {
            json["sweep"] = write(view.m_sweep.paths, view.m_sweep.window);
            json["sweep"].update(writeOptions(view.m_sweep));
            json["sweep"]["reference"] = view.m_reference;
        }
        return json;
    }

    SavedView read(const Json& json) const {
        SavedView view;
        Request& request = view.m_request = readOptions(json);
        if (!json.at("run").is_null())
            view.m_run = read(json["run"], request.paths);
        if (!json.value("baseline", Json()).is_null())
            view.m_baseline = read(json["baseline"], request.baselinePaths);
        view.m_isLinked = json.value("linked", true);
        const Json search = json.value("search", Json::object());
        view.m_search = {search.value("regex", false) ? EventFilter::Pattern : EventFilter::Substring,
                         text(search.value("text", Json("")))};
        view.m_tab = json.value("tab", "");
        request.window = view.m_run.window;
        request.baselineChoice = view.m_baseline.window;
        if (const Json sweep = json.value("sweep", Json()); !sweep.is_null()) {
            view.m_sweep = readOptions(sweep);
            view.m_sweep.isSweep = true;
            view.m_sweep.window = read(sweep, view.m_sweep.paths).window;
            view.m_reference = text(sweep.value("reference", Json("")));
        }
        return view;
    }

private:
    static constexpr std::array<std::pair<const char*, QSet<QString> LaneState::*>, 5> kLaneSets = {
        {{"folded", &LaneState::foldedGroups},
         {"with_host", &LaneState::groupsWithHost},
         {"with_quiet_lanes", &LaneState::groupsWithQuietLanes},
         {"unfolded", &LaneState::unfoldedLanes},
         {"hidden", &LaneState::hiddenLanes}}};

    static constexpr std::array<std::pair<const char*, std::optional<double> ModelOptions::*>, 4> kModelFigures = {
        {{"tokens", &ModelOptions::tokens},
         {"context", &ModelOptions::context},
         {"peak_gbps", &ModelOptions::peakGbps},
         {"peak_tflops", &ModelOptions::peakTflops}}};

    static QString text(const Json& json) { return json.get<QString>(); }
    static Nanos time(const Json& json) { return std::clamp(json.get<Nanos>(), -(Nanos(1) << 61), Nanos(1) << 61); }
    static Span span(const Json& json) { return {time(json.at(0)), time(json.at(1))}; }
    QString scenarioIn(const Json& json) const {
        try {
            return textOf(parseEdits(text(json)));
        } catch (const Error& error) {
            throw Error(m_path, error.cause(), error.remedy());
        }
    }

    QString relative(const QString& path) const {
        return path.isEmpty() ? path : m_folder.relativeFilePath(QFileInfo(path).absoluteFilePath());
    }
    QString absolute(const Json& path) const {
        return text(path).isEmpty() ? QString() : QDir::cleanPath(m_folder.filePath(text(path)));
    }

    Json write(const ModelOptions& model) const {
        Json json = {{"config", relative(model.file)}, {"class", model.kind ? stepClassKey(*model.kind) : ""}};
        for (const auto& [key, figure] : kModelFigures)
            json[key] = orNull(model.*figure);
        return json;
    }

    ModelOptions readModel(const Json& json) const {
        ModelOptions model = {.file = absolute(json.value("config", Json(""))),
                              .kind = stepClassNamed(text(json.value("class", Json(""))))};
        for (const auto& [key, figure] : kModelFigures) {
            if (const Json value = json.value(key, Json()); !value.is_null())
                model.*figure = std::clamp(value.get<double>(), 1.0, ModelOptions::kLargest);
        }
        return model;
    }

    Json write(const QStringList& paths, const WindowChoice& window) const {
        Json json = {{"paths", Json::array()},
                     {"window", window.toString()},
                     {"class", window.kind ? stepClassKey(*window.kind) : ""}};
        for (const QString& path : paths)
            json["paths"].push_back(relative(path));
        return json;
    }

    Json writeOptions(const Request& request) const {
        return {{"step", request.runOptions.stepPattern},
                {"categories", relative(request.runOptions.categoriesFile)},
                {"phase_map", relative(request.reportOptions.phaseMapFile)},
                {"model", write(request.runOptions.model)},
                {"what_if", request.reportOptions.whatIfs}};
    }

    Request readOptions(const Json& json) const {
        Request request = {
            .runOptions = {absolute(json.value("categories", Json(""))), text(json.value("step", Json("")))}};
        request.runOptions.model = readModel(json.value("model", Json::object()));
        for (const Json& scenario : json.value("what_if", Json::array()))
            request.reportOptions.whatIfs << scenarioIn(scenario);
        request.reportOptions.loadPhaseMap(absolute(json.value("phase_map", Json(""))));
        return request;
    }

    Json write(const QStringList& paths, const SavedView::RunView& view) const {
        const LaneState lanes = view.lanes.value_or(LaneState());
        const Span zoom = view.zoom.value_or(Span());
        Json json = write(paths, view.window);
        json.update({{"zoom_ns", {zoom.start, zoom.end}},
                     {"lanes", {{"pinned", lanes.pinnedLanes}}},
                     {"marks", Json::array()}});
        for (const auto& [key, set] : kLaneSets) {
            QStringList keys = (lanes.*set).values();
            keys.sort();
            json["lanes"][key] = keys;
        }
        json["lanes"]["heights"] = Json::object();
        for (auto height = lanes.heights.begin(); height != lanes.heights.end(); ++height)
            json["lanes"]["heights"][height.key().toStdString()] = *height;
        if (const auto& selection = view.selection)
            json["selection"] = {{"span_ns", {selection->span.start, selection->span.end}},
                                 {"lane", selection->lane},
                                 {"row", selection->row}};
        for (const Mark& mark : view.marks)
            json["marks"].push_back({{"time_ns", mark.time}, {"note", mark.note}});
        return json;
    }

    SavedView::RunView read(const Json& json, QStringList& paths) const {
        for (const Json& path : json.at("paths"))
            paths << absolute(path);
        SavedView::RunView view = {
            WindowChoice::parse(text(json.value("window", Json("auto")))).value_or(WindowChoice())};
        view.window.kind = stepClassNamed(text(json.value("class", Json(""))));
        if (json.contains("zoom_ns"))
            view.zoom = span(json["zoom_ns"]);
        if (const Json chosen = json.value("selection", Json()); !chosen.is_null())
            view.selection = {span(chosen.at("span_ns")), text(chosen.value("lane", Json(""))),
                              size_t(std::clamp(chosen.value("row", 0.0), 0.0, 1e9))};
        if (json.contains("lanes")) {
            LaneState& lanes = view.lanes.emplace();
            for (const Json& key : json["lanes"].value("pinned", Json::array()))
                lanes.pinnedLanes << text(key);
            for (const auto& [name, set] : kLaneSets) {
                for (const Json& key : json["lanes"].value(name, Json::array()))
                    lanes.*set << text(key);
            }
            for (const Json heights = json["lanes"].value("heights", Json::object()); const auto& one : heights.items())
                lanes.heights[QString::fromStdString(one.key())] = int(std::clamp(one.value().get<double>(), 0.0, 1e4));
        }
        for (const Json& mark : json.value("marks", Json::array()))
            view.marks.push_back({time(mark.at("time_ns")), text(mark.value("note", Json("")))});
        return view;
    }

    QString m_path;
    QDir m_folder;
};

QByteArray SavedView::toJson(const QString& path) const {
    return jsonBytes(ViewCodec(path).write(*this));
}

bool SavedView::isIn(const QString& path) {
    const QByteArray start = peekAtText(path, 64 << 10);
    const bool hasKeys = start.contains(R"("format_version")") && start.contains(R"("paths")");
    return (hasKeys || path.endsWith(kEnding, Qt::CaseInsensitive)) && !importerFor(path).recognises(path);
}

SavedView SavedView::load(const QString& path) {
    const Json json = parseJsonObject(readTextFile(path), path);
    try {
        if (json.at("format_version").get<int64_t>() > ViewCodec::kVersion)
            throw Error(path, Message::tr("This view was saved by a newer version."),
                        Message::tr("Update nsys-llm-explorer to open it."));
        SavedView view = ViewCodec(path).read(json);
        if (const QStringList paths = view.m_request.paths + view.m_sweep.paths;
            !paths.isEmpty() && !paths.contains(QString()))
            return view;
    } catch (const Json::exception&) {
        // Reported below, like a view that names no run.
    }
    throw Error(path, Message::tr("This is not a saved view, or it is damaged."),
                Message::tr("Open the trace itself, and save the view again."));
}

} // namespace nsx
