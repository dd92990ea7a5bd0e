#pragma once

#include <QFrame>
#include <QPointer>

#include <functional>
#include <vector>

class QLineEdit;
class QTreeWidget;

namespace nsx {

/// A field over a list, laid over the top of its parent. Whoever owns it answers each query with the list's entries.
class CommandPalette : public QFrame {
    Q_OBJECT

public:
    struct Entry {
        QString title;
        QString note; ///< What it is, or its keys.
        std::function<void()> perform;
    };

    explicit CommandPalette(QWidget& parent);

    void open();
    /// Where more are to come, Enter waits for them: a fast typist must get what a slow one does.
    void setEntries(std::vector<Entry> entries, bool areAll);
    const std::vector<Entry>& entries() const { return m_entries; }

signals:
    void queryChanged(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool handleKey(QKeyEvent& key);
    int rowHeight() const { return fontMetrics().height() + 10; }
    void place();
    /// Hands the focus back first, as many commands act on whatever has it.
    void dismiss();
    void perform(int row);

    QLineEdit* m_text;
    QTreeWidget* m_list;
    QPointer<QWidget> m_focusBefore;
    std::vector<Entry> m_entries;
    bool m_areAll = true;
    bool m_isEnterWaiting = false;
};

} // namespace nsx
