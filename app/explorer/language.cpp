#include "app/explorer/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>

namespace nsx {

Language::Language(const QString& name) {
    // The first of the user's languages that we have. English counts as one, though it has no file.
    for (const QString& wanted : name.isEmpty() ? QLocale::system().uiLanguages() : QStringList(name)) {
        const QLocale locale(wanted);
        if (locale.language() == QLocale::English)
            return;
        if (!m_ours.load(locale, "nsys-llm-explorer", "_", ":/translations"))
            continue;
        QCoreApplication::installTranslator(&m_ours);
        if (m_qt.load(locale, "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
            QCoreApplication::installTranslator(&m_qt);
        return;
    }
}

} // namespace nsx
