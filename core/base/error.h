#pragma once

#include <QString>

#include <exception>

namespace nsx {

/// An input or output that cannot be used. Our own mistakes are assertions instead.
class Error : public std::exception {
public:
    Error(QString file, QString cause, QString remedy);

    const QString& file() const { return m_file; }
    const QString& cause() const { return m_cause; }
    const QString& remedy() const { return m_remedy; }
    /// "file: cause remedy", free of control characters but for the remedy's line breaks.
    QString message() const { return QString::fromUtf8(m_message); }
    const char* what() const noexcept override { return m_message.constData(); }

private:
    QString m_file;
    QString m_cause;
    QString m_remedy;
    QByteArray m_message;
};

/// Unwinds work whose result is no longer wanted. It is not an error.
class Cancelled : public std::exception {};

} // namespace nsx
