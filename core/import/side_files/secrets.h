#pragma once

#include <QString>

namespace nsx {

inline constexpr const char* kMasked = "***";

/// Whether a setting, variable or option of this name holds a secret.
bool namesASecret(const QString& name);

/// `text`, such as a command line, with what looks like a key, a token or a password masked.
QString withoutSecrets(QString text);

} // namespace nsx
