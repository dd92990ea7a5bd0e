#include "core/base/error.h"

#include "core/base/text.h"

namespace nsx {

Error::Error(QString file, Message cause, Message remedy, Offer offer)
    : m_file(std::move(file)), m_cause(std::move(cause)), m_remedy(std::move(remedy)), m_offer(offer) {
    QStringList lines = m_remedy.english().split('\n');
    for (QString& line : lines)
        line = printable(line);
    m_message = (printable(m_file) + ": " + printable(m_cause.english()) + ' ' + lines.join('\n')).toUtf8();
}

Error outOfMemory(const QString& file) {
    return {file, Message::tr("There is not enough memory for this run."),
            Message::tr("Close other programs, or use a larger machine.")};
}

Error unexpectedFault(const char* what) {
    return {"nsys-llm-explorer", Message::tr("The program met a fault of its own: %1.").with(named(what)),
            Message::tr("Try again. If it recurs, report it with the trace.")};
}

} // namespace nsx
