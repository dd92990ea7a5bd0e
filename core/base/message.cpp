#include "core/base/message.h"

#include "core/base/text.h"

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
    QStringList arguments;
    for (const Message& one : m_arguments)
        arguments << one.render(translates);
    return fillFrom(pattern, arguments);
}

} // namespace nsx
