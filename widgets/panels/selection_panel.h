#pragma once

#include "core/timeline/details.h"

#include <QWidget>

class QTextBrowser;

namespace nsx {

/// The details of the selected event.
class SelectionPanel : public QWidget {
    Q_OBJECT
public:
    explicit SelectionPanel(QWidget* parent = nullptr);

    void showNothing();
    void showEventDetails(const EventDetails& details);

private:
    QTextBrowser* m_details;
};

} // namespace nsx
