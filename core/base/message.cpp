#include "core/base/message.h"

namespace nsx {

Message Message::argument(const QString& text) {
    Message verbatim;
    verbatim.m_verbatim = text;
    return verbatim;
}

QString Message::render(bool translates) const {
    if (!m_pattern)
        return m_verbatim;
    const QString pattern = translates ? QCoreApplication::translate("nsx::Message", m_pattern) : QString(m_pattern);
    // In one pass, so that a percent sign inside an argument stays one.
    QString text;
    for (qsizetype i = 0; i < pattern.size(); ++i) {
        const int number = pattern[i] == '%' && i + 1 < pattern.size() ? pattern[i + 1].digitValue() : 0;
        if (number >= 1 && size_t(number) <= m_arguments.size()) {
            text += m_arguments[size_t(number) - 1].render(translates);
            ++i;
        } else {
            text += pattern[i];
        }
    }
    return text;
}

} // namespace nsx
