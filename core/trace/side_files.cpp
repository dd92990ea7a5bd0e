#include "core/trace/side_files.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace nsx {

QString NodeFiles::host() const {
    const auto found =
        std::find_if(capture.begin(), capture.end(), [](const auto& entry) { return entry.first == "host"; });
    return found == capture.end() ? suffix : found->second;
}

bool NodeFiles::namesFile(const SourceFile& file) const {
    const QString name = suffix.isEmpty() ? host() : suffix;
    return !name.isEmpty() && QFileInfo(file.path).fileName().contains(
                                  QRegularExpression("\\Atrace_" + QRegularExpression::escape(name) + R"((_\d+)?\.)"));
}

bool NodeFiles::isHostOf(const SourceFile& file) const {
    // One may have the domain, and the other not.
    const QString name = host();
    return !name.isEmpty() &&
           (file.host == name || file.host.startsWith(name + '.') || name.startsWith(file.host + '.'));
}

} // namespace nsx
