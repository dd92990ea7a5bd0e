#include "widgets/base/theme.h"

#include "core/report/colors.h"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QToolTip>

namespace nsx::theme {
namespace {

bool isDark = false;

QColor either(QRgb light, QRgb dark) {
    return {isDark ? dark : light};
}

/// Three to one against what lies behind it, as WCAG asks of a control's outline.
QColor fieldBorder() {
    return either(0x808b99, 0x7d8896);
}

/// Fusion outlines a check box with a darker shade of the window, which cannot be seen in the dark theme.
class OutlinedChecks : public QProxyStyle {
public:
    OutlinedChecks() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if (element != PE_IndicatorCheckBox)
            return;
        painter->save();
        painter->setPen(fieldBorder());
        painter->setBrush(Qt::NoBrush);
        painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }
};

QPalette makePalette() {
    QPalette palette(surface(), surface());
    palette.setColor(QPalette::Base, background());
    palette.setColor(QPalette::AlternateBase, surface());
    palette.setColor(QPalette::Button, either(0xffffff, 0x30353d));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text());
        palette.setColor(QPalette::Disabled, role, mix(surface(), text(), 0.4));
    }
    palette.setColor(QPalette::PlaceholderText, mutedText());
    palette.setColor(QPalette::ToolTipBase, background());
    palette.setColor(QPalette::Highlight, mix(background(), accent(), 0.25));
    palette.setColor(QPalette::HighlightedText, text());
    palette.setColor(QPalette::Link, accent());
    palette.setColor(QPalette::Mid, border());
    return palette;
}

QString styleSheet() {
    return QString(R"(
        QMainWindow::separator, QSplitter::handle { background: %1; width: 1px; height: 1px; }
        QToolBar { border: none; spacing: 6px; padding: 2px 8px 4px 8px; }
        QToolBar > QToolButton { border: 1px solid %1; border-radius: 5px; padding: 3px 8px; background: %2; }
        QToolBar > QToolButton:hover, QToolBar > QToolButton:focus { border-color: %4; }
        QToolBar > QToolButton:checked { border-color: %4; background: %5; color: %4; }
        QToolButton#quiet { border: 1px solid transparent; border-radius: 3px; padding: 1px 2px; }
        QToolButton#quiet:hover, QToolButton#quiet:focus { border-color: %4; }
        QToolButton#quiet:checked { background: %5; color: %4; }
        QToolButton#chip { border-color: %5; border-radius: 11px; background: %5; color: %4; }
        QToolButton#chip:focus { border-color: %4; }
        QToolButton#chip::menu-indicator { image: none; }
        QScrollBar { background: %2; border: none; }
        QScrollBar:vertical { width: 12px; }
        QScrollBar:horizontal { height: 12px; }
        QScrollBar::handle { background: %1; border-radius: 4px; margin: 2px; min-width: 24px; min-height: 24px; }
        QScrollBar::handle:vertical { min-width: 0; }
        QScrollBar::handle:horizontal { min-height: 0; }
        QScrollBar::handle:hover { background: %3; }
        QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
        QScrollBar::add-page, QScrollBar::sub-page { background: none; }
        QTabBar::tab { padding: 6px 9px; color: %3; border-bottom: 2px solid transparent; }
        QTabBar::tab:hover { color: %6; }
        QTabBar::tab:selected { color: %6; border-bottom-color: %4; }
        QTabBar::tab:selected:focus { background: %5; }
        QTabBar#questions::tab { margin: 4px 1px; padding: 2px 9px; border: 1px solid transparent; border-radius: 5px; }
        QTabBar#questions::tab:selected { color: %2; background: %4; }
        QTabBar#questions::tab:selected:focus { border-color: %6; }
        QHeaderView { background: %2; }
        QHeaderView::section { background: %2; color: %3; border: none; border-bottom: 1px solid %1; padding: 3px 6px; }
        QLineEdit { border: 1px solid %8; border-radius: 3px; padding: 2px; background: %2; }
        QLineEdit:focus { border-color: %4; }
        QFrame#banner { background: %7; }
        QFrame#notice { background: %5; }
        QFrame#palette { background: %2; border: 1px solid %8; border-radius: 8px; }
        QLabel#caveat { background: %7; padding: 5px; }
        QPushButton#link { border: none; color: %4; text-align: left; padding: 2px 0; }
        QPushButton#link:hover, QPushButton#link:focus { text-decoration: underline; }
        QPushButton#link:focus { background: %5; }
    )")
        .arg(border().name(), background().name(), mutedText().name(), accent().name(),
             mix(background(), accent(), 0.14).name(), text().name(), mix(background(), bad(), 0.14).name(),
             fieldBorder().name());
}

QBrush hatching() {
    constexpr int kSide = 7;
    QImage tile(kSide, kSide, QImage::Format_RGB32);
    const QColor line = mix(background(), color(Part::CommTransfer), 0.7);
    const QColor ground = mix(background(), color(Part::CommTransfer), 0.18);
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x)
            tile.setPixelColor(x, y, (x + y) % kSide < 2 ? line : ground);
    }
    return {tile};
}

} // namespace

void apply(Mode mode) {
    static const bool systemIsDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    isDark = mode == Mode::System ? systemIsDark : mode == Mode::Dark;
    // The fallback of a bare Linux system is very wide, which costs a table a column.
    if (QFont font = QApplication::font(); QFontInfo(font).family() == "DejaVu Sans") {
        font.setFamilies({"Noto Sans", "DejaVu Sans"});
        QApplication::setFont(font);
    }
    qApp->setStyleSheet({});
    QApplication::setStyle(new OutlinedChecks);
    QApplication::setPalette(makePalette());
    QToolTip::setPalette(makePalette());
    qApp->setStyleSheet(styleSheet());
}

QColor background() {
    return either(0xffffff, 0x1b1e23);
}
QColor surface() {
    return either(0xf2f4f6, 0x262a31);
}
QColor border() {
    return either(0xd9dee4, 0x3b414b);
}
QColor text() {
    return either(0x1f2933, 0xe4e8ed);
}
QColor mutedText() {
    return either(0x5f6b7a, 0x9ba6b4);
}
QColor accent() {
    return either(0x1f5fb4, 0x7fb2f5);
}
QColor bad() {
    return either(0xc9372c, 0xf0776d);
}
QColor caution() {
    return either(0xa86400, 0xe9a23b);
}
QColor good() {
    return either(0x2a7d59, 0x56bd8f);
}
QColor rangeColor() {
    return either(0xd0d9e4, 0x3f4a59);
}
QColor callColor() {
    return either(0x9aa4b1, 0x687382);
}

QColor color(Hue hue) {
    return {hueRgb(hue, isDark)};
}

QColor color(Band band) {
    return color(partFor(band));
}

QBrush brush(Hue hue) {
    static std::array<std::optional<QBrush>, 2> hatched;
    if (hue != Part::CommWait)
        return color(hue);
    std::optional<QBrush>& cached = hatched[isDark ? 1 : 0];
    if (!cached)
        cached = hatching();
    return *cached;
}

QBrush brush(Band band) {
    return brush(partFor(band));
}

QColor mix(const QColor& under, const QColor& over, double share) {
    const auto channel = [share](int a, int b) { return int(std::lround(a + (b - a) * share)); };
    return {channel(under.red(), over.red()), channel(under.green(), over.green()), channel(under.blue(), over.blue())};
}

QColor textOn(const QColor& fill) {
    return qGray(fill.rgb()) > 140 ? QColor(0x1a222b) : QColor(Qt::white);
}

void paintFocus(QPainter& painter, const QWidget& view) {
    if (view.hasFocus())
        painter.fillRect(0, 0, 2, view.height(), accent());
}

QFont font(double scale, QFont::Weight weight) {
    QFont scaled = QApplication::font();
    scaled.setPointSizeF(QFontInfo(scaled).pointSizeF() * scale);
    scaled.setWeight(weight);
    return scaled;
}

} // namespace nsx::theme
