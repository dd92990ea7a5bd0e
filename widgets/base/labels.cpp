#include "widgets/base/labels.h"

#include "core/base/text.h"
#include "widgets/base/theme.h"

#include <QRegularExpression>

namespace nsx {

QLabel* plainLabel(double scale, QFont::Weight weight) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setFont(theme::font(scale, weight));
    return label;
}

QLabel* proseLabel(double scale, QFont::Weight weight) {
    QLabel* label = plainLabel(scale, weight);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long name without spaces must not widen its dock.
    label->setMinimumWidth(1);
    return label;
}

QString proseHtml(const QString& text) {
    static const QRegularExpression seam(
        R"((?<=\w[_:.]|::)(?=\w{6})|(?<=[)#])(?=\w{6})|(?<=[a-z]{4})(?=[A-Z][a-z]{3}))");
    static const QRegularExpression beforeUnit(R"((?<=\d) (?=(?:[nµm]?s|[KMG]i?B)\b))");
    QString html;
    const QStringList pieces = printable(text).split('`');
    for (qsizetype i = 0; i < pieces.size(); ++i) {
        QString piece = pieces[i];
        if (i % 2 == 0)
            piece.replace(beforeUnit, QChar(QChar::Nbsp));
        else if (piece.size() > 24)
            piece.replace(seam, QChar(0x200b));
        const bool needsQuotes = i % 2 == 1 && !(pieces[i - 1].endsWith('(') && pieces.value(i + 1).startsWith(')'));
        html += needsQuotes ? u'“' + piece.toHtmlEscaped() + u'”' : piece.toHtmlEscaped();
    }
    return html;
}

QString tooltipHtml(const QStringList& lines) {
    QStringList escaped;
    for (const QString& line : lines)
        escaped << printable(elided(line, 600)).toHtmlEscaped();
    const bool isLong = std::any_of(lines.begin(), lines.end(), [](const QString& line) { return line.size() > 90; });
    return (isLong ? "<p><b>" : "<p style='white-space:pre'><b>") + escaped.value(0) + "</b>" +
           (escaped.size() > 1 ? "<br>" + escaped.mid(1).join("<br>") : QString()) + "</p>";
}

QPushButton* button(const QString& text, const QString& tip) {
    return described(new QPushButton(QString(text).replace('&', "&&")), text, tip);
}

QPushButton* linkButton(const QString& text, const QString& tip) {
    QPushButton* link = button(text, tip);
    link->setObjectName("link");
    link->setCursor(Qt::PointingHandCursor);
    // Enter presses it.
    link->setAutoDefault(true);
    return link;
}

void describeButtons(QDialogButtonBox& buttons, const QString& acceptTip, const QString& rejectTip) {
    for (QAbstractButton* one : buttons.buttons())
        described(one, one->text().remove('&'),
                  buttons.buttonRole(one) == QDialogButtonBox::AcceptRole ? acceptTip : rejectTip);
}

QLabel* muted(QLabel* label) {
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace nsx
