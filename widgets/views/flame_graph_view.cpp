#include "widgets/views/flame_graph_view.h"

#include "core/base/format.h"
#include "core/tables/call_tree_table.h"
#include "widgets/base/labels.h"
#include "widgets/base/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace nsx {
namespace {

constexpr int kSideMargin = 6;
constexpr double kNarrowestBar = 1;
constexpr double kNarrowestNamedBar = 24;
/// The callers that show at first above the place where the time divides.
constexpr int kCallersShown = 2;

} // namespace

FlameGraphView::FlameGraphView(QWidget* parent) : QAbstractScrollArea(parent) {
    described(this, tr("Flame graph"), tr("The arrow keys move between functions. Enter zooms in, and Escape out."));
    setFont(theme::font(0.9));
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void FlameGraphView::setTree(CallTree tree) {
    m_tree = std::move(tree);
    m_zoomed = m_chosen = 0;
    setSearch(m_search);
    fitScrollBar();
    verticalScrollBar()->setValue((m_tree.nodes[m_tree.trunkEnd()].depth - kCallersShown) * rowHeight());
}

void FlameGraphView::setSearch(const QString& text) {
    m_search = text;
    m_matches = m_tree.search(text);
    viewport()->update();
}

/// The first row is the caption's, and does not scroll.
QRectF FlameGraphView::rectOf(Index node) const {
    const CallTree::Node& own = m_tree.nodes[node];
    const CallTree::Node& zoomed = m_tree.nodes[m_zoomed];
    const double full = viewport()->width() - 2 * kSideMargin;
    const double top = own.depth * rowHeight() - (node == 0 ? 0 : verticalScrollBar()->value());
    if (node <= m_zoomed && m_zoomed < own.end)
        return {kSideMargin, top, full, rowHeight() - 1.0};
    if (node < m_zoomed || node >= zoomed.end)
        return {};
    return {kSideMargin + full * (own.start - zoomed.start) / zoomed.time, top, full * own.time / zoomed.time,
            rowHeight() - 1.0};
}

template <typename Visit>
void FlameGraphView::forEachBar(const Visit& visit) const {
    for (Index node = 1; node < m_tree.nodes.size();) {
        const QRectF rect = rectOf(node);
        if (rect.width() >= kNarrowestBar)
            visit(node, rect);
        node = rect.width() >= kNarrowestBar ? node + 1 : m_tree.nodes[node].end;
    }
}

void FlameGraphView::fitScrollBar() {
    int deepest = 0;
    forEachBar([&](Index node, const QRectF&) { deepest = std::max(deepest, m_tree.nodes[node].depth); });
    verticalScrollBar()->setRange(0, std::max(0, (deepest + 1) * rowHeight() - viewport()->height()));
    verticalScrollBar()->setSingleStep(rowHeight());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

std::optional<Index> FlameGraphView::nodeAt(QPoint point) const {
    if (point.y() < rowHeight())
        return 0;
    std::optional<Index> found;
    forEachBar(
        [&](Index node, const QRectF& rect) { found = rect.adjusted(0, 0, 0, 1).contains(point) ? node : found; });
    return found;
}

QColor FlameGraphView::colorOf(Index node) const {
    if (m_matches.byNode[node])
        return theme::accent();
    const Origin origin = m_tree.run->hostCode.functions[m_tree.nodes[node].function].origin;
    const QColor color = origin == Origin::User      ? theme::mix(theme::background(), theme::caution(), 0.55)
                         : origin == Origin::Library ? theme::mix(theme::background(), theme::accent(), 0.3)
                                                     : theme::mix(theme::background(), theme::mutedText(), 0.25);
    return m_search.isEmpty() && node >= m_zoomed ? color : theme::mix(theme::background(), color, 0.45);
}

QString FlameGraphView::placedName(Index node) const {
    const QString place = placeOfFunction(m_tree.run->trace, m_tree.nodes[node].function);
    return m_tree.nameOf(node) + (place.isEmpty() ? QString() : " (" + place + ')');
}

QString FlameGraphView::caption() const {
    QStringList parts;
    if (!m_search.isEmpty())
        parts << tr("The search matches %1 of the time.").arg(formatShare(m_matches.time, m_tree.nodes[0].time));
    // The keyboard gets no tooltip.
    if (m_chosen != 0)
        parts << tr("%1 holds %2 of this time.")
                     .arg(printable(placedName(m_chosen)),
                          formatShare(m_tree.nodes[m_chosen].time, m_tree.nodes[0].time));
    parts << (m_zoomed == 0 ? tr("Click a function to light it, and double-click to zoom in.")
                            : tr("Zoomed in on %1. Click here, or press Escape, to see all.")
                                  .arg(printable(m_tree.nameOf(m_zoomed))));
    return parts.join(' ');
}

void FlameGraphView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme::background());
    theme::paintFocus(painter, *this);
    painter.setPen(theme::mutedText());
    painter.drawText(rectOf(0), Qt::AlignVCenter,
                     fontMetrics().elidedText(caption(), Qt::ElideRight, int(rectOf(0).width())));
    painter.setClipRect(viewport()->rect().adjusted(0, rowHeight(), 0, 0));
    forEachBar([&](Index node, QRectF rect) {
        if (rect.bottom() < 0 || rect.top() > viewport()->height())
            return;
        // A hairline keeps neighbours of one colour apart.
        rect.setLeft(std::round(rect.left()));
        rect.setRight(std::max(rect.left() + 1, std::round(rect.right()) - 1));
        const QColor color = colorOf(node);
        painter.fillRect(rect, color);
        painter.setPen(theme::textOn(color));
        for (int inset = 0; node == m_chosen && inset < 2; ++inset)
            painter.drawRect(rect.adjusted(inset, inset, -1 - inset, -1 - inset));
        if (rect.width() < kNarrowestNamedBar)
            return;
        const QString name = printable(m_tree.nameOf(node));
        const QString whole = printable(placedName(node));
        const int room = int(rect.width()) - 8;
        painter.drawText(rect.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                         fontMetrics().horizontalAdvance(whole) <= room
                             ? whole
                             : fontMetrics().elidedText(name, Qt::ElideRight, room));
    });
}

QString FlameGraphView::tooltipAt(QPoint point) const {
    const Index node = nodeAt(point).value_or(0);
    if (node == 0)
        return point.y() < rowHeight() ? toolTip() : QString();
    const CallTree::Node& own = m_tree.nodes[node];
    const Origin origin = m_tree.run->hostCode.functions[own.function].origin;
    QStringList lines = {
        m_tree.nameOf(node), m_tree.fileOf(node),
        origin == Origin::User      ? tr("Your code")
        : origin == Origin::Library ? tr("A library")
                                    : tr("The runtime"),
        amountOf(m_tree, node).translated(),
        tr("%1 of all, and %2 in the function itself")
            .arg(formatShare(own.time, m_tree.nodes[0].time), formatShare(own.selfTime, m_tree.nodes[0].time))};
    lines.removeAll(QString());
    return tooltipHtml(lines);
}

bool FlameGraphView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), this);
    return true;
}

void FlameGraphView::resizeEvent(QResizeEvent*) {
    fitScrollBar();
}

void FlameGraphView::choose(Index node) {
    pointAt(node);
    emit eventsChosen(m_tree.eventsOf(node));
}

void FlameGraphView::pointAt(Index node) {
    m_chosen = node;
    const QRectF rect = rectOf(node);
    if (node != 0)
        verticalScrollBar()->setValue(
            verticalScrollBar()->value() +
            int(std::min(0.0, rect.top() - rowHeight()) + std::max(0.0, rect.bottom() - viewport()->height())));
    viewport()->update();
}

void FlameGraphView::zoomTo(Index node) {
    m_zoomed = node;
    fitScrollBar();
}

void FlameGraphView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton)
        return;
    if (nodeAt(event->pos()) == Index(0))
        zoomTo(0);
    choose(nodeAt(event->pos()).value_or(0));
}

/// The bars may have moved since the first click, as what that lights gets a panel beside them.
void FlameGraphView::mouseDoubleClickEvent(QMouseEvent*) {
    zoomTo(m_chosen);
}

void FlameGraphView::keyPressEvent(QKeyEvent* event) {
    Index next = m_chosen;
    switch (event->key()) {
    case Qt::Key_Up: next = m_tree.nodes[m_chosen].parent; break;
    case Qt::Key_Down: next = m_chosen + 1 < m_tree.nodes[m_chosen].end ? m_chosen + 1 : m_chosen; break;
    case Qt::Key_Left: next = m_tree.sibling(m_chosen, false); break;
    case Qt::Key_Right: next = m_tree.sibling(m_chosen, true); break;
    case Qt::Key_Return:
    case Qt::Key_Enter: return zoomTo(m_chosen);
    case Qt::Key_Escape: return zoomTo(0);
    default: return QAbstractScrollArea::keyPressEvent(event);
    }
    if (rectOf(next).isEmpty())
        zoomTo(m_tree.nodes[next].parent);
    choose(next);
}

} // namespace nsx
