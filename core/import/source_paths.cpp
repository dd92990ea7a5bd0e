#include "core/import/source_paths.h"

#include "core/base/text.h"

#include <QRegularExpression>

namespace nsx {

std::string withoutHome(std::string_view path) {
    // Clusters mount homes anywhere, and some sort them by a group, a letter or a number: /home/CORP/ann,
    // /global/homes/a/ann, /home1/0123/ann.
    static const QRegularExpression home(
        R"(\A(?:/root|/u/[^/]+|(?:[A-Za-z]:)?(?:/(?![^/]*-packages/)[^/]+){0,6}?)"
        R"(/(?:\w*homes?\d*|[Uu]sers?|scratch\d*)(?:/(?:users?|[A-Z\d]+|(?:\w+/)?[a-z]))?/[^/]+)(?=/))");
    static const QRegularExpression inductorCache("(?<=/torchinductor_)[^/]+");
    return toQString(path).replace('\\', '/').replace(home, "~").replace(inductorCache, "~").toStdString();
}

} // namespace nsx
