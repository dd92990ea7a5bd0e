#pragma once

#include <QDialog>

class QLineEdit;

namespace nsx {

/// Asks for a folder to write to. Unlike the system's dialog, it suggests one, which need not exist yet.
class FolderDialog : public QDialog {
    Q_OBJECT

public:
    FolderDialog(const QString& title, const QString& suggestion, QWidget* parent);

    QString folder() const;

private:
    QLineEdit* m_folder;
};

} // namespace nsx
