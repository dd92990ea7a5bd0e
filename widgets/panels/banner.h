#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace nsx {

/// A message across the window that covers nothing: what was open stays open.
class Banner : public QFrame {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    /// `text` is prose, with line breaks. A button is offered where `action` is given.
    void announce(const QString& title, const QString& text, const QString& actionTitle = {},
                  std::function<void()> action = {});

    /// Takes the colour of a warning off the last announcement.
    void markAsGoodNews() { restyle("notice"); }

private:
    void restyle(const char* name);

    QLabel* m_text;
    QPushButton* m_button;
    std::function<void()> m_action;
};

} // namespace nsx
