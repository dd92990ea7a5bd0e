#include "core/output/output.h"

#include "core/base/error.h"
#include "core/base/files/temporary.h"
#include "core/base/files/write_all.h"
#include "core/base/format.h"
#include "core/base/parallel.h"
#include "core/base/platform.h"
#include "core/import/importer.h"
#include "core/output/ownership.h"

#include <QDir>
#include <QRandomGenerator>

#include <filesystem>

// std::filesystem rather than QSaveFile, which ignores a failed sync and loses the cause of a failed move.

namespace nsx {
namespace {

namespace fs = std::filesystem;

fs::path native(const QString& path) {
    return QFileInfo(path).filesystemFilePath();
}

QString causeOf(const std::error_code& error) {
    return QString::fromLocal8Bit(error.message().c_str());
}

/// `reason` is a Message, or the system's own words.
[[noreturn]] void failToWrite(const QString& path, const auto& reason) {
    throw Error(path, Message::tr("This cannot be written: %1.").with(reason),
                Message::tr("What was there before is unchanged. Remove the cause, or choose another place."));
}

bool isTaken(const QString& path) {
    return QFileInfo::exists(path) || QFileInfo(path).isSymLink();
}

/// report.md becomes report.earlier-1.md, which the same programs still open.
QString freeNameBeside(const QString& path) {
    const QString suffix = QFileInfo(path).suffix();
    const QString ending = suffix.isEmpty() ? QString() : '.' + suffix;
    for (int number = 1;; ++number) {
        if (QString name = path.chopped(ending.size()) + ".earlier-" + QString::number(number) + ending; !isTaken(name))
            return name;
    }
}

/// A file's new bytes, safely on the disk beside it under a temporary name.
class StagedFile {
public:
    StagedFile(const QString& path, const QByteArray& bytes, bool isUsers) : m_path(path), m_isUsers(isUsers) {
        const QFileInfo existing(path);
        const bool replaces = existing.exists() && !isUsers;
        if (replaces && !existing.isWritable())
            failToWrite(path, Message::tr("it is write-protected"));
        // A link to a file of ours is written through.
        m_target = existing.isSymLink() && replaces ? existing.canonicalFilePath() : path;
        const QString folder = QFileInfo(m_target).path();
        if (std::error_code error; fs::create_directories(native(folder), error), error)
            failToWrite(folder, causeOf(error));

        QFile file(folder + "/.nsys-llm-" + QString::number(QRandomGenerator::global()->generate64(), 36) + ".part");
        {
            const auto held = holdSignals();
            if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
                failToWrite(path, file.errorString());
            m_temporary = std::make_unique<TemporaryPath>(file.fileName());
        }
        if (replaces)
            file.setPermissions(existing.permissions());
        if (!writeAll(file, bytes))
            failToWrite(path, file.errorString());
        if (const std::error_code error = platform::syncToDisk(file.handle()))
            failToWrite(path, causeOf(error));
    }

    const QString& path() const { return m_path; }

    std::error_code moveIntoPlace(MovedFiles& moves) const {
        std::error_code error;
        if (m_isUsers) {
            const QString aside = freeNameBeside(m_path);
            if (fs::rename(native(m_path), native(aside), error); error)
                return error;
            moves.push_back({m_path, aside});
        }
        fs::rename(native(m_temporary->path()), native(m_target), error);
        return error;
    }

private:
    QString m_path;
    QString m_target;
    bool m_isUsers;
    std::unique_ptr<TemporaryPath> m_temporary;
};

using StagedFiles = std::vector<std::unique_ptr<StagedFile>>;

/// `remedy`, and then where the user's files went.
Message withMoves(Message remedy, const MovedFiles& moves) {
    for (const MovedFile& move : moves)
        remedy = Message::tr("%1\n%2").with(remedy, move.notice());
    return remedy;
}

MovedFiles commit(const StagedFiles& staged, const QStringList& stale) {
    const auto held = holdSignals();
    MovedFiles moves;
    for (size_t done = 0; done < staged.size(); ++done) {
        const std::error_code error = staged[done]->moveIntoPlace(moves);
        if (!error)
            continue;
        if (done == 0 && moves.empty())
            failToWrite(staged[done]->path(), causeOf(error));
        throw Error(staged[done]->path(), Message::tr("This cannot be moved into place: %1.").with(causeOf(error)),
                    withMoves(Message::tr("%1 of the %2 files were already written, so old and new ones may be mixed. "
                                          "Remove the cause, and write them again.")
                                  .with(formatCount(int64_t(done)), formatCount(int64_t(staged.size()))),
                              moves));
    }
    for (const QString& path : stale) {
        if (std::error_code error; fs::remove(native(path), error), error)
            throw Error(
                path,
                Message::tr("This is left from an earlier report, and cannot be removed: %1.").with(causeOf(error)),
                withMoves(Message::tr("The new report is whole. Remove this file yourself."), moves));
    }
    return moves;
}

/// Enough to tell which records there will be, without hashing.
OutputFiles withoutContents(OutputFiles files) {
    for (OutputFile& file : files) {
        if (file.bytes)
            file.bytes->clear();
    }
    return files;
}

bool isAmong(const QString& path, const QStringList& files) {
    std::error_code missing;
    return std::any_of(files.begin(), files.end(),
                       [&](const QString& file) { return fs::equivalent(native(path), native(file), missing); });
}

[[noreturn]] void refuseToReplace(const QString& path, const Message& cause) {
    throw Error(path, cause, Message::tr("Nothing was written. Choose another name or folder for the output."));
}

/// Nor anything else but an ordinary file.
void requireNoInput(const QString& path, const QStringList& inputs) {
    const QFileInfo existing(path);
    if (existing.exists() && !existing.isFile())
        failToWrite(path, existing.isDir() ? Message::tr("it is a folder") : Message::tr("it is not an ordinary file"));
    if (isAmong(path, inputs))
        refuseToReplace(path, Message::tr("This file is an input, and the output would replace it."));
}

void requireNoTrace(const QString& path) {
    if (QFileInfo::exists(path) && looksLikeATrace(path))
        refuseToReplace(path, Message::tr("This file is a trace, and the output would replace it."));
}

/// Where a file goes, and whose is the one that lies there now, if any does.
struct Destination {
    QString path;
    enum { Free, Ours, Users } owner = Free;
};
using Destinations = std::vector<Destination>;

Destination destinationOf(const OutputFile& file, const QString& folder, const Ownership& ownership,
                          const QStringList& inputs) {
    const QString path = QDir(folder).filePath(file.path);
    if (!isTaken(path))
        return {path};
    if (!file.bytes)
        return {path, ownership.isOurs(file) && !isAmong(path, inputs) ? Destination::Ours : Destination::Users};
    requireNoInput(path, inputs);
    if (ownership.isOurs(file))
        return {path, Destination::Ours};
    requireNoTrace(path);
    return {path, Destination::Users};
}

struct Staging {
    StagedFiles files;
    QStringList stale; ///< Ours, and not written this time.
};

Staging stage(const OutputFiles& files, const Destinations& places) {
    Staging staging = {StagedFiles(files.size())};
    parallelWait(files.size(), [&](size_t i) {
        if (const std::optional<QByteArray>& bytes = files[i].bytes)
            staging.files[i] =
                std::make_unique<StagedFile>(places[i].path, *bytes, places[i].owner == Destination::Users);
    });
    for (size_t i = 0; i < files.size(); ++i) {
        if (!files[i].bytes && places[i].owner == Destination::Ours)
            staging.stale << places[i].path;
    }
    std::erase(staging.files, nullptr);
    return staging;
}

} // namespace

Message MovedFile::notice() const {
    return Message::tr("%1 was in the way, and may be yours. It is now %2.").with(from, to);
}

void requireReplaceable(const QString& path, const QStringList& inputs) {
    requireNoInput(path, inputs);
    requireNoTrace(path);
}

MovedFiles writeOutput(const QString& folder, const OutputFiles& files, const QStringList& inputs,
                       const QString& kind) {
    const Ownership ownership(folder, kind);
    const auto check = [&](const OutputFiles& some) {
        return parallelMap(some.size(), [&](size_t i) { return destinationOf(some[i], folder, ownership, inputs); });
    };
    const Destinations ofFiles = check(files);
    const Destinations ofRecords = check(ownership.recordsOf(withoutContents(files)));
    Staging all;
    Staging records;
    parallelRun(
        {[&] { all = stage(files, ofFiles); }, [&] { records = stage(ownership.recordsOf(files), ofRecords); }});
    std::move(records.files.begin(), records.files.end(), std::back_inserter(all.files));
    return commit(all.files, all.stale + records.stale);
}

MovedFiles writeFile(const QString& path, const QByteArray& bytes, const QStringList& inputs,
                     const QByteArray& signature) {
    requireReplaceable(path, inputs);
    QFile existing(path);
    const bool isOtherKind = existing.size() > 0 && !signature.isEmpty() &&
                             !(existing.open(QIODevice::ReadOnly) && existing.read(signature.size()) == signature);
    existing.close();
    StagedFiles staged;
    staged.push_back(std::make_unique<StagedFile>(path, bytes, isOtherKind));
    return commit(staged, {});
}

} // namespace nsx
