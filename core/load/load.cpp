#include "core/load/load.h"

#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/import/import.h"
#include "core/import/side_files/side_files.h"

namespace nsx {
namespace {

RunPtr loadRun(const QStringList& paths, const RunOptions& options, const ImportOptions& import, Progress& progress) {
    // The user's category rules come first, so that a mistake in them shows before a long read.
    const CategoryRules rules(options.categoriesFile);
    const RunFiles files = findRunFiles(paths);
    Run run = {paths, options.categoriesFile, options.stepPattern, files.title};
    parallelRun({[&] { run.trace = importTrace(files, import, progress); }, compileNamePatterns});
    if (!files.sideFolder.isEmpty())
        run.sideFiles = readSideFiles(files.sideFolder, run.trace.files);
    run.modelInputs = ModelInputs::read(options.model, files.modelConfig);
    return completeRun(std::move(run), rules, progress);
}

} // namespace

RunPtr openRun(const QStringList& paths, const RunOptions& options, Progress& progress) {
    ImportOptions import = options.import;
    // Asked once, since what a failed attempt has freed may stay reserved for the next.
    import.memoryBytes = import.memoryBytes ? import.memoryBytes : platform::availableMemory();
    try {
        return loadRun(paths, options, import, progress);
    } catch (const std::bad_alloc&) {
        import.hasRunOutOfMemory = true;
    }
    return loadRun(paths, options, import, progress);
}

} // namespace nsx
