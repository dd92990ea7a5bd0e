#include "app/explorer/samples.h"

#include <QDir>

namespace nsx {

std::vector<WelcomePage::Entry> Samples::entries(Session& session) {
    const QString programs = QCoreApplication::applicationDirPath();
    const QString data = programs.endsWith(".app/Contents/MacOS") ? "/../Resources" : "/../share";
    const QDir folder(QDir::cleanPath(programs + data + "/nsys-llm-explorer/samples"));
    std::vector<WelcomePage::Entry> found;
    const auto add = [&](const QString& title, const QString& note, const QString& run, const QString& baseline = {}) {
        Request request = {{folder.filePath(run)}};
        if (!baseline.isEmpty())
            request.baselinePaths << folder.filePath(baseline);
        if (QFileInfo::exists(request.paths.front()))
            found.push_back({title, note, [&session, request] { session.open(request); }});
    };
    add(tr("A launch-bound decoder"), tr("captured on an H200"), "tp1_eager.sqlite");
    add(tr("Eager against CUDA graphs"), tr("two runs captured on an H200"), "tp1_graph.sqlite", "tp1_eager.sqlite");
    add(tr("One GPU against two"), tr("modelled: no GPU ran these"), "modelled_tp2.sqlite", "modelled_tp1.sqlite");
    add(tr("Training that waits for its data"), tr("PyTorch's profiler, on an H100"), "train_loader.pt.trace.json.gz");
    return found;
}

} // namespace nsx
