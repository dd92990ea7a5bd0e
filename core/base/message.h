#pragma once

#include <QCoreApplication>

#include <vector>

namespace nsx {

/// Prose that both programs show: in English in reports and the terminal, and translated in the window.
class Message {
public:
    Message() = default;
    /// `pattern` must be a literal. The name is the one by which lupdate finds it.
    static Message tr(const char* pattern) noexcept { return Message(pattern); }
    /// Gives %1, %2... their values: other messages, or text that stays as it is.
    template <typename... Arguments>
    Message with(const Arguments&... arguments) const {
        Message filled(m_pattern);
        filled.m_arguments = {argument(arguments)...};
        return filled;
    }

    bool isEmpty() const { return !m_pattern; }
    QString english() const { return render(false); }
    QString translated() const { return render(true); }

private:
    explicit Message(const char* pattern) noexcept : m_pattern(pattern) {}
    static Message argument(const Message& message) { return message; }
    static Message argument(const QString& text);
    QString render(bool translates) const;

    const char* m_pattern = nullptr;
    std::vector<Message> m_arguments;
    QString m_verbatim; ///< Of an argument without a pattern.
};

/// A title that core marked with QT_TR_NOOP, in the window's language. Any other text comes back as it is.
inline QString translated(const char* title) {
    return QCoreApplication::translate("nsx", title);
}

} // namespace nsx
