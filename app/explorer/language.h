#pragma once

#include <QTranslator>

namespace nsx {

/// Translates the window's text, and Qt's own, for as long as it lives. Findings and reports stay English.
class Language {
public:
    /// Such as "zh_CN"; empty for the system's.
    explicit Language(const QString& name);

private:
    QTranslator m_ours;
    QTranslator m_qt;
};

} // namespace nsx
