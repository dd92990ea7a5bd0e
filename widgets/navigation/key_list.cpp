#include "widgets/navigation/key_list.h"
#include "widgets/base/labels.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QMenu>
#include <QMenuBar>
#include <QTextBrowser>

namespace nsx {
namespace {

QString keyRow(const QString& keys, const QString& text) {
    return "<tr><td width=150><b>" + keys.toHtmlEscaped() + "</b></td><td>" + text.toHtmlEscaped() + "</td></tr>";
}

QString keyRows(const QMenu& menu) {
    QString rows;
    for (const QAction* action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys << key.toString(QKeySequence::NativeText);
        if (!keys.isEmpty())
            rows += keyRow(keys.join("  "), action->iconText());
        if (const QMenu* submenu = QMenu::menuInAction(action))
            rows += keyRows(*submenu);
    }
    return rows;
}

} // namespace

KeyList::KeyList(const QMenuBar& menus, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Keys"));
    setAttribute(Qt::WA_DeleteOnClose);
    QString html = "<p>" + tr("Single keys act while the timeline has the focus.") + "</p><h3>" + tr("Pointer") +
                   "</h3><table>" + keyRow(tr("Ctrl+wheel, pinch"), tr("Zoom at the pointer")) +
                   keyRow(tr("Shift+wheel, Shift+drag, middle drag"), tr("Pan")) +
                   keyRow(tr("Drag"), tr("Select a span, or move its edge")) +
                   keyRow(tr("Double click"), tr("Fit an event")) +
                   keyRow(tr("Drag under a lane's name"), tr("Resize the lane")) +
                   keyRow(tr("Shift+drop"), tr("Open a run instead of comparing with it")) + "</table>";
    for (const QAction* title : menus.actions()) {
        if (const QString rows = keyRows(*QMenu::menuInAction(title)); !rows.isEmpty())
            html += "<h3>" + title->iconText() + "</h3><table>" + rows + "</table>";
    }
    auto* text = new QTextBrowser;
    text->setHtml(html);
    described(text, windowTitle(), tr("Ctrl+K finds any of these by its name"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    describeButtons(*buttons, {}, tr("Close the list"));
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(text);
    layout->addWidget(buttons);
    resize(520, 620);
}

} // namespace nsx
