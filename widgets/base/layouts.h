#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace nsx {

/// Removes everything from a layout of widgets. They go later, as one of them may be handling the click that led here.
inline void clearLayout(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater();
        }
    }
}

/// Lays `widgets` out from the top down, a hairline apart. The last gets the spare height.
inline void stackIn(QWidget& parent, std::initializer_list<QWidget*> widgets) {
    auto* layout = new QVBoxLayout(&parent);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    for (QWidget* widget : widgets)
        layout->addWidget(widget);
    layout->setStretch(layout->count() - 1, 1);
}

} // namespace nsx
