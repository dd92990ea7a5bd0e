#include "core/import/sweep/run_list.h"

#include "core/base/files/input_file.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/import/importer.h"
#include "core/import/run_files.h"
#include "core/import/side_files/side_files.h"
#include "core/import/sweep/job_files.h"
#include "core/import/sweep/stored_report.h"
#include "core/trace/run_name.h"

#include <QDir>
#include <QRegularExpression>

namespace nsx {
namespace {

/// Enough for a folder for each of a model, a parallelism and a batch size.
constexpr int kDeepest = 4;

struct Found {
    QStringList trail; ///< The folders from the one that the user named down to it, and its own name.
    QStringList paths;
    bool isReport = false;

    QString name() const { return trail.join('_'); }
};

Error tooManyRuns(const QString& path) {
    return {path, Message::tr("A sweep can have at most %1 runs.").with(formatCount(limits::kSweepRuns)),
            Message::tr("Choose a folder with fewer, or name the runs.")};
}

/// tp2 before tp16, in any locale.
QString naturalKey(const QString& name) {
    static const QRegularExpression piece(R"((\d+)|\D+)");
    QString key;
    for (const QRegularExpressionMatch& match : piece.globalMatch(name))
        key += match.hasCaptured(1) ? match.captured().rightJustified(24, '0') : match.captured().toLower();
    return key;
}

/// A name that says what the files are, and not which run they are of.
bool isPlainWord(const QString& name) {
    static const QRegularExpression plain(R"(\A((trace|report|run|result|profile|output)s?|out|nsys)\z)");
    return name.contains(plain);
}

/// What the capture script moved aside, and what another sweep wrote.
bool isPassedOver(const QDir& parent, const QString& name) {
    static const QRegularExpression earlier(R"(\Aearlier-\d+\z)");
    return name.contains(earlier) || peekAt(parent.filePath(name + "/sweep.json"), 128).contains(R"("generated_at")");
}

QString nameOfReport(const QString& path) {
    static const QRegularExpression ending(R"((\A|[-_.])report\.json\z|\.json\z)");
    const QString stem = QFileInfo(path).fileName().remove(ending);
    return stem.isEmpty() ? QFileInfo(path).absoluteDir().dirName() : stem;
}

/// How the names of its files begin.
QString nameOfJob(const QStringList& files) {
    static const QRegularExpression separator("[-_.]");
    const Importer& importer = importerFor(files.front());
    if (files.size() == 1)
        return importer.stemOf(files.front()).isEmpty() ? titleOf(files) : importer.stemOf(files.front());
    QString name = RunName(importer.stemOf(files.front())).withoutRank;
    const QString last = RunName(importer.stemOf(files.back())).withoutRank;
    if (name != last) {
        const qsizetype same = std::mismatch(name.begin(), name.end(), last.begin(), last.end()).first - name.begin();
        name.truncate(std::max<qsizetype>(0, name.left(same).lastIndexOf(separator)));
    }
    return name.isEmpty() ? titleOf(files) : name;
}

class FolderWalk {
public:
    explicit FolderWalk(Progress& progress) : m_progress(progress) {}

    std::vector<Found> runsIn(const QString& folder, Presumption presumption) {
        m_root = folder;
        visit(folder, {}, 0, presumption);
        QSet<QString> traced;
        for (const Found& run : m_runs)
            traced << (run.isReport ? QString() : run.name());
        std::erase_if(m_runs, [&](const Found& run) { return run.isReport && traced.contains(run.name()); });
        std::stable_sort(m_runs.begin(), m_runs.end(),
                         [](const Found& a, const Found& b) { return naturalKey(a.name()) < naturalKey(b.name()); });
        return m_runs;
    }

private:
    void add(Found run) {
        if (m_runs.size() == limits::kSweepRuns)
            throw tooManyRuns(m_root);
        if (run.trail.isEmpty())
            run.trail << titleOf({m_root});
        m_runs.push_back(std::move(run));
    }

    std::vector<QStringList> jobsIn(const QString& folder, Presumption presumption) {
        if (hasSideFilesIn(folder))
            return sortIntoJobs(tracesIn(folder), Presumption::OneCapture, m_progress);
        std::vector<QStringList> jobs;
        for (Format* format : formats()) {
            const QStringList traces = format().tracesIn(folder);
            if (size_t(traces.size()) > limits::kRanks)
                throw tooManyRuns(m_root);
            std::vector<QStringList> own = sortIntoJobs(traces, presumption, m_progress);
            // It is a folder of runs after all, and some of those may have run at once.
            if (presumption == Presumption::OneJob && own.size() > 1 && qsizetype(own.size()) < traces.size())
                own = sortIntoJobs(traces, Presumption::SeveralRuns, m_progress);
            jobs.insert(jobs.end(), own.begin(), own.end());
        }
        return jobs;
    }

    /// A report stands in only where its trace is gone: from beside it, and from the folder above.
    void addReports(const QDir& folder, const QStringList& trail, bool hasTraces) {
        QStringList nearby(folder.path());
        if (folder.path() != QDir(m_root).path())
            nearby << QFileInfo(folder.path()).path();
        for (const QString& name : folder.entryList({"*.json"}, QDir::Files)) {
            const QString path = folder.filePath(name);
            const bool isOfFolder = name == "report.json";
            if (!isStoredReport(path) || (isOfFolder && hasTraces) || isTraceOfReportIn(nearby, path))
                continue;
            add({isOfFolder ? trail : trail + QStringList(nameOfReport(path)), {path}, true});
        }
    }

    void visit(const QString& path, const QStringList& trail, int depth, Presumption presumption) {
        const QDir folder(path);
        m_progress.throwIfCancelled();
        if (m_visited.contains(folder.canonicalPath()))
            return;
        m_visited << folder.canonicalPath();
        const size_t known = m_runs.size();
        const std::vector<QStringList> jobs = jobsIn(path, presumption);
        addReports(folder, trail, !jobs.empty());
        QStringList inner = folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
        if (const QStringList job = jobInFoldersOfRanks(folder, inner); !job.isEmpty())
            return add({trail, job});
        inner.removeIf([&](const QString& name) { return depth == kDeepest || isPassedOver(folder, name); });
        for (const QString& name : inner)
            visit(folder.filePath(name), isPlainWord(name) ? trail : trail + QStringList(name), depth + 1,
                  Presumption::OneJob);
        // A capture that failed is a run too, lest it be missed.
        const bool isRun = jobs.size() == 1 || (jobs.empty() && hasSideFilesIn(path));
        if (m_runs.size() == known && isRun && (depth == 0 || jobs.empty() || !isPlainWord(folder.dirName())))
            return add({trail, {path}});
        for (const QStringList& job : jobs) {
            const QString name = nameOfJob(job);
            add({isPlainWord(name) ? trail : trail + QStringList(name), job});
        }
    }

    /// The traces of `rank0/`, `rank1/` and so on, if those are all the folders and their traces are one job's.
    QStringList jobInFoldersOfRanks(const QDir& folder, const QStringList& inner) {
        const auto namesRank = [](const QString& name) { return RunName(name).withoutRank.isEmpty(); };
        if (inner.size() < 2 || !std::all_of(inner.begin(), inner.end(), namesRank) ||
            !tracesIn(folder.path()).isEmpty())
            return {};
        QStringList traces;
        for (const QString& name : inner)
            traces += tracesIn(folder.filePath(name));
        return sortIntoJobs(traces, Presumption::OneCapture, m_progress).size() == 1 ? traces : QStringList();
    }

    Progress& m_progress;
    QString m_root;
    QSet<QString> m_visited;
    std::vector<Found> m_runs;
};

/// Runs of one name get that of the nearest folder above them in which they differ.
void tellApart(std::vector<Found>& runs) {
    QHash<QString, std::vector<Found*>> byName;
    for (Found& run : runs)
        byName[run.name()].push_back(&run);
    for (const std::vector<Found*>& namesakes : byName) {
        std::vector<QStringList> above;
        above.reserve(namesakes.size());
        for (const Found* run : namesakes)
            above.push_back(QDir::cleanPath(QFileInfo(run->paths.front()).absolutePath()).split('/'));
        const auto areAlike = [&](const QStringList& folders) {
            return !folders.isEmpty() && !above[0].isEmpty() && folders.last() == above[0].last();
        };
        while (std::all_of(above.begin(), above.end(), areAlike))
            std::for_each(above.begin(), above.end(), [](QStringList& folders) { folders.removeLast(); });
        for (size_t i = 0; i < namesakes.size(); ++i) {
            if (!above[i].isEmpty() && above[i].last() != namesakes[i]->trail.front())
                namesakes[i]->trail.prepend(above[i].last());
        }
    }
}

QString folderFor(const QString& name) {
    static const QRegularExpression unfit(R"([/\\:*?"<>|]|\A\.|[. ]\z)");
    // A letter may take three bytes, and a file's name has room for 255.
    constexpr qsizetype kMostLetters = 80;
    return name.isEmpty() ? "run" : elided(name, kMostLetters).replace(unfit, "_");
}

} // namespace

bool isFolderOfRuns(const QString& folder, Progress& progress) {
    // The usual case, which is spared a pass over every file.
    if (areNamedAsOneJob(tracesIn(folder), hasSideFilesIn(folder) ? Presumption::OneCapture : Presumption::OneJob))
        return false;
    const std::vector<Found> runs = FolderWalk(progress).runsIn(folder, Presumption::OneJob);
    return runs.size() > 1 || (runs.size() == 1 && runs.front().paths != QStringList(folder));
}

std::vector<ListedRun> listRuns(const QStringList& paths, Progress& progress) {
    std::vector<Found> found;
    for (const QString& path : paths) {
        const std::vector<Found> inside =
            QFileInfo(path).isDir()
                ? FolderWalk(progress).runsIn(path, paths.size() == 1 ? Presumption::SeveralRuns : Presumption::OneJob)
                : std::vector<Found>();
        found.insert(found.end(), inside.begin(), inside.end());
        if (const bool isReport = isStoredReport(path); inside.empty())
            found.push_back({{isReport ? nameOfReport(path) : titleOf({path})}, {path}, isReport});
        if (found.size() > limits::kSweepRuns)
            throw tooManyRuns(path);
    }
    tellApart(found);
    std::vector<ListedRun> runs;
    QSet<QString> taken;
    for (const Found& run : found) {
        const QString name = printable(run.name());
        QString suffix;
        for (int number = 2; taken.contains((folderFor(name) + suffix).toCaseFolded()); ++number)
            suffix = '-' + QString::number(number);
        runs.push_back({name + suffix, folderFor(name) + suffix, run.paths, run.isReport});
        taken << runs.back().folder.toCaseFolded();
    }
    return runs;
}

} // namespace nsx
