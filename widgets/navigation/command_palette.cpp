#include "widgets/navigation/command_palette.h"

#include "core/base/text.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QTreeWidget>

namespace nsx {

CommandPalette::CommandPalette(QWidget& parent) : QFrame(&parent), m_text(new QLineEdit), m_list(new QTreeWidget) {
    setObjectName("palette");
    const QString hint = tr("Type an action, a tab, a kernel, a range or a function");
    described(m_text, tr("Command palette"), hint)->setPlaceholderText(hint);
    m_text->setFont(theme::font(1.15));
    described(m_list, tr("Matches"), tr("The arrow keys choose, Enter goes there, and Escape closes the list"));
    m_list->setColumnCount(2);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_text);
    layout->addWidget(m_list);
    // A click on the list then leaves the focus in the field.
    setFocusPolicy(Qt::ClickFocus);
    setFocusProxy(m_text);
    hide();

    m_text->installEventFilter(this);
    parent.installEventFilter(this);
    connect(m_text, &QLineEdit::textEdited, this, [this](const QString& text) {
        m_isEnterWaiting = false;
        emit queryChanged(text);
    });
    connect(m_list, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { perform(index.row()); });
}

void CommandPalette::open() {
    if (isHidden())
        m_focusBefore = window()->focusWidget();
    m_isEnterWaiting = false;
    m_text->clear();
    emit queryChanged({});
    show();
    raise();
    m_text->setFocus();
}

void CommandPalette::place() {
    const QSize room = parentWidget()->size();
    constexpr int kMostRows = 14;
    const int rows = std::min(kMostRows, m_list->topLevelItemCount());
    const int height = m_text->sizeHint().height() + rows * rowHeight() + 32;
    setFixedSize(std::min(640, room.width() - 40), std::min(height, room.height() - 90));
    move((room.width() - width()) / 2, 64);
}

void CommandPalette::setEntries(std::vector<Entry> entries, bool areAll) {
    m_entries = std::move(entries);
    m_areAll = areAll;
    m_list->clear();
    for (const Entry& entry : m_entries) {
        auto* item = new QTreeWidgetItem(m_list, {printable(elided(entry.title, 200)), entry.note});
        item->setSizeHint(0, {0, rowHeight()});
        item->setToolTip(0, tooltipHtml({entry.title}));
        item->setForeground(1, theme::mutedText());
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->setCurrentItem(m_list->topLevelItem(0));
    if (m_entries.empty() && areAll)
        (new QTreeWidgetItem(m_list, {tr("Nothing has that name.")}))->setDisabled(true);
    place();
    if (areAll && std::exchange(m_isEnterWaiting, false))
        perform(0);
}

void CommandPalette::dismiss() {
    m_isEnterWaiting = false;
    if (m_focusBefore)
        m_focusBefore->setFocus();
    hide();
}

void CommandPalette::perform(int row) {
    if (row < 0 || size_t(row) >= m_entries.size())
        return;
    const std::function<void()> chosen = m_entries[size_t(row)].perform;
    dismiss();
    chosen();
}

bool CommandPalette::handleKey(QKeyEvent& key) {
    switch (key.key()) {
    case Qt::Key_Escape: dismiss(); return true;
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown: QApplication::sendEvent(m_list, &key); return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        m_isEnterWaiting = !m_areAll && m_list->currentIndex().row() <= 0;
        if (!m_isEnterWaiting)
            perform(m_list->currentIndex().row());
        return true;
    default: return false;
    }
}

bool CommandPalette::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_text) {
        if (event->type() == QEvent::Resize)
            place();
    } else if (event->type() == QEvent::FocusOut &&
               static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason) {
        m_isEnterWaiting = false;
        hide();
    } else if (event->type() == QEvent::KeyPress) {
        return handleKey(*static_cast<QKeyEvent*>(event));
    }
    return false;
}

} // namespace nsx
