#pragma once

#include "core/trace/trace.h"

namespace nsx {

/// Whose code a function is. The later is the sooner blamed.
enum class Origin : uint8_t { Runtime, Library, User };

/// Work that is recognised by its frames, and has a remedy of its own.
enum class Activity : uint8_t { None, Collecting, Compiling, Tokenizing, LoadingData };
constexpr size_t kActivityCount = size_t(Activity::LoadingData) + 1;
/// "garbage collection"
const char* activityNoun(Activity activity);

struct FunctionTraits {
    QString name; ///< Without a signature or template arguments.
    Origin origin = Origin::Runtime;
    Activity activity = Activity::None;
    bool sleeps = false;
    bool isPart = false; ///< A comprehension, which belongs to the function that it stands in.
};

By<FunctionId, std::vector<FunctionTraits>> describeFunctions(const Trace& trace);

/// "engine.py:66". It lacks the line where that is 0, and is empty for a function without a file.
QString placeOfFunction(const Trace& trace, FunctionId function, int line = 0);

} // namespace nsx
