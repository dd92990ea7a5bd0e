#pragma once

#include "widgets/timeline/scene.h"

#include <QCoreApplication>

class QImage;
class QPainter;

namespace nsx {

/// Draws what changes only with the view: the ruler, the headers, the labels and the lanes.
class FramePainter {
    Q_DECLARE_TR_FUNCTIONS(nsx::FramePainter)
public:
    static void paint(const Scene& scene, QImage& image);

    static QFont font();
    static QString groupTitle(const Timeline& timeline, const LaneGroup& group);
    /// The GPU's name and the process.
    static QString groupNote(const Timeline& timeline, const LaneGroup& group);
    static QString laneTitle(const Lane& lane);
    /// The switch for the group's host threads, within its header.
    static QRect hostSwitch(const QRect& header);
    static bool hasHostLanes(const Timeline& timeline, const LaneGroup& group);

private:
    static void paintRuler(const Scene& scene, QPainter& painter);
    static void paintHeader(const Scene& scene, const LaneLayout::Item& item, QPainter& painter);
    static void paintLaneLabel(const Scene& scene, const LaneLayout::Item& item, QPainter& painter);
};

} // namespace nsx
