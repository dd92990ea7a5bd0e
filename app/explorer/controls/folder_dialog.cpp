#include "app/explorer/controls/folder_dialog.h"

#include "widgets/base/labels.h"

#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>

namespace nsx {

FolderDialog::FolderDialog(const QString& title, const QString& suggestion, QWidget* parent)
    : QDialog(parent), m_folder(new QLineEdit(QDir::toNativeSeparators(suggestion))) {
    setWindowTitle(title);
    described(m_folder, tr("Folder"), tr("It is made if it is not there"))->setMinimumWidth(420);
    m_folder->selectAll();
    QPushButton* choose = button(tr("Choose…"), tr("Look for a folder"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this] {
        if (const QString path = QFileDialog::getExistingDirectory(this, windowTitle(), QFileInfo(folder()).path());
            !path.isEmpty())
            m_folder->setText(QDir::toNativeSeparators(path));
    });
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    describeButtons(*buttons, tr("Write the files there"), tr("Write nothing"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_folder, &QLineEdit::textChanged, this,
            [this, buttons] { buttons->button(QDialogButtonBox::Save)->setEnabled(!folder().isEmpty()); });
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_folder, 0, 0);
    grid->addWidget(choose, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
}

QString FolderDialog::folder() const {
    const QString typed = QDir::fromNativeSeparators(m_folder->text().trimmed());
    return typed.startsWith("~/") ? QDir::home().filePath(typed.sliced(2)) : typed;
}

} // namespace nsx
