#include "widgets/panels/banner.h"

#include "core/base/text.h"
#include "widgets/base/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

namespace nsx {

Banner::Banner(QWidget* parent) : QFrame(parent), m_text(proseLabel()), m_button(new QPushButton) {
    auto* dismiss = button(tr("Dismiss"), tr("Hide this message"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 6, 8, 6);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_button);
    layout->addWidget(dismiss);
    hide();
    connect(dismiss, &QPushButton::clicked, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(m_action, {})();
    });
}

void Banner::restyle(const char* name) {
    setObjectName(name);
    style()->unpolish(this);
    style()->polish(this);
}

void Banner::announce(const QString& title, const QString& text, const QString& actionTitle,
                      std::function<void()> action) {
    QString html = "<b>" + printable(title).toHtmlEscaped() + "</b>";
    // A folder's list of runs may have hundreds of files.
    constexpr qsizetype kMostLines = 8;
    const QStringList lines = text.split('\n');
    for (const QString& line : lines.mid(0, kMostLines))
        html += "<br>" + proseHtml(elided(line, 500));
    html += lines.size() > kMostLines ? "<br>…" : "";
    m_text->setText(html);
    m_action = std::move(action);
    described(m_button, actionTitle, actionTitle)->setText(actionTitle);
    restyle("banner");
    m_button->setVisible(bool(m_action));
    show();
}

} // namespace nsx
