#pragma once

#include "core/analysis/host_code/call_tree.h"

#include <QAbstractScrollArea>

namespace nsx {

/// A call tree as bars, each beneath its caller and as wide as its time.
class FlameGraphView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit FlameGraphView(QWidget* parent = nullptr);

    /// Starts unzoomed, and scrolled to where the time first divides.
    void setTree(CallTree tree);
    const CallTree& tree() const { return m_tree; }
    /// Marks a bar and scrolls to it, without signalling a choice.
    void pointAt(Index node);
    /// Marks the functions with `text` in their name or file.
    void setSearch(const QString& text);

    /// In the viewport. Empty for a node that the zoom leaves out.
    QRectF rectOf(Index node) const;
    QString tooltipAt(QPoint point) const;
    /// The line above the bars: what the search found, the marked function, and how to zoom.
    QString caption() const;

signals:
    /// Nothing for the bar of all.
    void eventsChosen(const nsx::EventFilter& events);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowHeight() const { return fontMetrics().height() + 3; }
    /// Calls `visit(node, rect)` for the bars that are wide enough to be seen.
    template <typename Visit>
    void forEachBar(const Visit& visit) const;
    std::optional<Index> nodeAt(QPoint point) const;
    QString placedName(Index node) const;
    QColor colorOf(Index node) const;
    void choose(Index node);
    void zoomTo(Index node);
    void fitScrollBar();

    CallTree m_tree;
    Index m_zoomed = 0;
    Index m_chosen = 0;
    QString m_search;
    CallTree::Matches m_matches;
};

} // namespace nsx
