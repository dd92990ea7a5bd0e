#pragma once

#include "core/base/message.h"

#include <exception>

namespace nsx {

/// An input or output that cannot be used. Our own mistakes are assertions instead.
class Error : public std::exception {
public:
    /// What the window can do about it at a click.
    enum Offer { Nothing, ChooseFile, LoadSpan, LoadBaselineSpan, OpenSweep };

    Error(QString file, Message cause, Message remedy, Offer offer = Nothing);

    Offer offer() const { return m_offer; }
    /// Whether the file is sound, and an option asks it for what it does not have.
    bool isWrongOption() const { return m_isWrongOption; }
    Error asWrongOption() && {
        m_isWrongOption = true;
        return std::move(*this);
    }

    const QString& file() const { return m_file; }
    const Message& cause() const { return m_cause; }
    const Message& remedy() const { return m_remedy; }
    /// "cause remedy" in English.
    QString explanation() const { return m_cause.english() + ' ' + m_remedy.english(); }
    /// "file: cause remedy" in English, free of control characters but for the remedy's line breaks.
    QString message() const { return QString::fromUtf8(m_message); }
    const char* what() const noexcept override { return m_message.constData(); }

private:
    QString m_file;
    Message m_cause;
    Message m_remedy;
    Offer m_offer;
    bool m_isWrongOption = false;
    QByteArray m_message;
};

/// What a std::bad_alloc is reported as, in the place of a `file`'s fault.
Error outOfMemory(const QString& file = {});

/// What any other exception is reported as. It is a mistake of ours.
Error unexpectedFault(const char* what);

/// Unwinds work whose result is no longer wanted. It is not an error.
class Cancelled : public std::exception {};

} // namespace nsx
