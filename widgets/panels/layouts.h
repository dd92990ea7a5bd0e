#pragma once

#include <QLayout>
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

} // namespace nsx
