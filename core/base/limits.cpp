#include "core/base/limits.h"

#include "core/base/error.h"
#include "core/base/format.h"

namespace nsx::limits {

void requireAtMost(const QString& path, size_t count, size_t limit, const Message& what) {
    if (count > limit) {
        throw Error(
            path,
            Message::tr("The trace has more than %1 %2, which is the limit.").with(formatCount(int64_t(limit)), what),
            Message::tr("If the file is not damaged, capture a smaller part of the job."));
    }
}

} // namespace nsx::limits
