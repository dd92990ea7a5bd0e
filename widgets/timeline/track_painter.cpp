#include "widgets/timeline/track_painter.h"

#include "core/base/parallel.h"
#include "widgets/base/theme.h"

#include <QPainter>
#include <QStaticText>

#include <map>

namespace nsx {
namespace {

constexpr double kNarrowestLabel = 26;
constexpr double kDimmed = 0.22;

enum class Shade { Normal, Dimmed, Lit };

/// One track, in one shade.
struct Stroke {
    const Track* track;
    const Row* row;
    Shade shade;
    QRect rect;
    QRect clip;
    RowSample sample;
    std::vector<std::optional<Hue>> denseHues;
};

void sample(Stroke& stroke, const PixelGrid& grid) {
    stroke.sample = sampleRow(*stroke.row, grid);
    // In a loop of their own, these scattered reads overlap.
    stroke.denseHues.reserve(stroke.sample.dense.size());
    for (const RowSample::Dense& column : stroke.sample.dense)
        stroke.denseHues.push_back(stroke.track->model->hue(column.longest));
}

std::vector<Stroke> listStrokes(const Scene& scene) {
    std::vector<Stroke> strokes;
    for (const LaneLayout::Item& item : scene.layout.items()) {
        const QRect clip = scene.clipOf(item) & scene.plot();
        if (clip.isEmpty())
            continue;
        for (const Index index : item.tracks) {
            const Track& track = scene.timeline->tracks[index];
            const QRect rect = scene.rectOf(item, track);
            if (!rect.intersects(clip))
                continue;
            const Row* lit = scene.highlight ? &scene.highlight->row(index) : nullptr;
            if (!lit || lit->size() < track.row.size())
                strokes.push_back(
                    {&track, &track.row, lit && scene.dimsTheRest ? Shade::Dimmed : Shade::Normal, rect, clip});
            if (lit && lit->size() > 0)
                strokes.push_back({&track, lit, Shade::Lit, rect, clip});
        }
    }
    return strokes;
}

/// One row's bar in the image, in the screen's own pixels.
class Strip {
public:
    Strip(QImage& image, const QRect& rect, const QRect& clip)
        : m_scale(image.devicePixelRatio()), m_left(int(rect.left() * m_scale)), m_width(image.width() - m_left),
          m_bottom(int((rect.bottom() + 1) * m_scale)), m_height(rect.height() * m_scale),
          m_firstLine(int(clip.top() * m_scale)),
          m_endLine(std::min({m_bottom, int((clip.bottom() + 1) * m_scale), image.height()})),
          m_pixels(reinterpret_cast<QRgb*>(image.bits())), m_stride(image.bytesPerLine() / qsizetype(sizeof(QRgb))) {}

    /// From the bottom up to `share` of the height, and at least `lowest` logical pixels.
    void fillColumn(int x, double share, int lowest, QRgb color) const {
        const int top = m_bottom - int(std::min(std::max(share * m_height + 0.5, lowest * m_scale), m_height));
        for (int y = std::max(top, m_firstLine); y < m_endLine && x < m_width; ++y)
            m_pixels[y * m_stride + m_left + x] = color;
    }

private:
    double m_scale;
    int m_left;
    int m_width;
    int m_bottom;
    double m_height;
    int m_firstLine;
    int m_endLine;
    QRgb* m_pixels;
    qsizetype m_stride;
};

class StrokePainter {
public:
    StrokePainter(const Scene& scene, QImage& image, QPainter& painter)
        : m_scene(scene), m_image(image), m_painter(painter), m_scale(image.devicePixelRatio()),
          m_grid(scene.view, int(scene.plot().width() * m_scale)), m_metrics(painter.fontMetrics()) {}

    const PixelGrid& grid() const { return m_grid; }

    void paint(const Stroke& stroke) {
        chooseColors(stroke);
        if (!stroke.track->model->style.isFaint || stroke.shade == Shade::Lit)
            paintDense(stroke);
        m_painter.setClipRect(stroke.clip);
        for (const EventId event : stroke.sample.wide)
            paintWide(stroke, event);
    }

    void paint(const CounterRow& counter, const QRect& rect, const QRect& clip) {
        const bool isLink = counter.counter().role == Counter::NvlinkRx || counter.counter().role == Counter::NvlinkTx;
        const QRgb color =
            theme::mix(theme::background(), theme::color(isLink ? Part::CommTransfer : Part::Gemm), 0.45).rgb();
        const Strip strip(m_image, rect, clip);
        const std::vector<float> values = counter.sample(m_grid);
        for (int x = 0; x < m_grid.width(); ++x) {
            if (values[size_t(x)] > 0)
                strip.fillColumn(x, values[size_t(x)] / counter.top(), 1, color);
        }
    }

private:
    void chooseColors(const Stroke& stroke) {
        const auto shaded = [&](const QColor& color) {
            return (stroke.shade == Shade::Dimmed ? theme::mix(theme::background(), color, kDimmed) : color).rgb();
        };
        for (size_t hue = 0; hue < Hue::kCount; ++hue)
            m_colors[hue] = shaded(theme::color(Hue::at(hue)));
        const bool isRange = stroke.track->model->style.isRange;
        const QColor lit = m_scene.dimsTheRest ? theme::accent() : theme::bad();
        m_plainColor = shaded(stroke.shade == Shade::Lit ? lit : isRange ? theme::rangeColor() : theme::callColor());
    }

    QRgb colorOf(std::optional<Hue> hue) const { return hue ? m_colors[hue->index()] : m_plainColor; }

    /// A column is as high as the share of it that was busy, so that a GPU that is 5% busy does not look full.
    void paintDense(const Stroke& stroke) {
        const Strip strip(m_image, stroke.rect, stroke.clip);
        const int lowest = stroke.track->model->style.isInstant ? stroke.rect.height()
                           : stroke.shade == Shade::Lit         ? 3
                                                                : 1;
        for (size_t i = 0; i < stroke.sample.dense.size(); ++i) {
            const RowSample::Dense& column = stroke.sample.dense[i];
            strip.fillColumn(column.x, column.busy, lowest, colorOf(stroke.denseHues[i]));
        }
    }

    void paintWide(const Stroke& stroke, EventId event) {
        const Span span = stroke.track->events->span(event);
        const double left = std::round(std::max(0.0, m_grid.x(span.start)));
        double right = std::round(std::min(double(m_grid.width()), m_grid.x(span.end)));
        // A hairline keeps neighbours of one colour apart.
        right -= right - left > 5 ? 1 : 0;
        QRectF rect(stroke.rect.left() + left / m_scale, stroke.rect.top(), (right - left) / m_scale,
                    stroke.rect.height());
        if (stroke.track->model->style.isFaint && stroke.shade != Shade::Lit && rect.width() < kNarrowestLabel)
            return;
        const std::optional<Part> part = stroke.track->model->part(event);
        const QColor color = colorOf(stroke.track->model->hue(event));
        if (part == Part::CommWait && stroke.shade != Shade::Dimmed)
            m_painter.fillRect(rect, theme::brush(*part));
        else
            m_painter.fillRect(rect, color);
        if (part && isComm(*part))
            rect.setLeft(
                std::max(rect.left(), stroke.rect.left() + m_grid.x(stroke.track->model->labelStart(event)) / m_scale));
        const QString label = labelFor(*stroke.track->model, event, rect.width());
        if (label.isEmpty())
            return;
        const QStaticText& text = fitted(label, int(rect.width()) - 6, int(rect.height()) / m_metrics.lineSpacing());
        m_painter.setPen(stroke.shade == Shade::Dimmed ? theme::mutedText() : theme::textOn(color));
        m_painter.drawStaticText(QPointF(rect.left() + 4, rect.center().y() - text.size().height() / 2), text);
    }

    QString labelFor(const TrackModel& model, EventId event, double width) const {
        const QString brief = 2 * width < kNarrowestLabel ? QString() : model.shortLabel(event);
        const QString whole = width < kNarrowestLabel ? QString() : model.label(event);
        return brief.isEmpty() || (!whole.isEmpty() && m_metrics.horizontalAdvance(whole) + 10 < width) ? whole : brief;
    }

    /// Laying text out costs far more than drawing it, and a frame holds the same few labels many times.
    const QStaticText& fitted(const QString& label, int width, int lines) {
        constexpr int kMostLines = 4;
        constexpr int kNarrowestWrapped = 40;
        width -= width % 4;
        lines = width < kNarrowestWrapped ? 1 : std::clamp(lines, 1, kMostLines);
        const auto [entry, isNew] = m_labels.try_emplace({width, lines, label});
        if (isNew) {
            entry->second.setTextFormat(Qt::PlainText);
            entry->second.setText(wrapped(label, width, lines));
            entry->second.prepare({}, m_painter.font());
        }
        return entry->second;
    }

    /// Names have no spaces, so a line ends after any sign, but never inside a word.
    QString wrapped(const QString& label, int width, int lines) const {
        QString line = m_metrics.elidedText(label, Qt::ElideRight, width);
        if (line.size() < 3 && line.endsWith(u'…'))
            return {};
        if (lines == 1 || line == label || line.size() < 3)
            return line;
        qsizetype end = line.size() - 1;
        while (end > 0 && label[end - 1].isLetterOrNumber())
            --end;
        if (end < 3)
            return line;
        return label.first(end) + QChar(QChar::LineSeparator) + wrapped(label.sliced(end), width, lines - 1);
    }

    const Scene& m_scene;
    QImage& m_image;
    QPainter& m_painter;
    double m_scale;
    PixelGrid m_grid; ///< In the screen's own pixels.
    QFontMetrics m_metrics;
    std::map<std::tuple<int, int, QString>, QStaticText> m_labels;
    std::array<QRgb, Hue::kCount> m_colors{};
    QRgb m_plainColor = 0;
};

} // namespace

void paintTracks(const Scene& scene, QImage& image, QPainter& painter) {
    StrokePainter strokePainter(scene, image, painter);
    std::vector<Stroke> strokes = listStrokes(scene);
    parallelFor(strokes.size(), [&](size_t i) { sample(strokes[i], strokePainter.grid()); });
    for (const Stroke& stroke : strokes)
        strokePainter.paint(stroke);
    for (const LaneLayout::Item& item : scene.layout.items()) {
        const CounterRow* counter = item.lane ? scene.timeline->lanes[*item.lane].counter.get() : nullptr;
        if (const QRect clip = scene.clipOf(item) & scene.plot(); counter && !clip.isEmpty())
            strokePainter.paint(*counter, scene.rectOf(item).adjusted(Scene::kLabelWidth, 1, 0, -1), clip);
    }
    painter.setClipping(false);
}

} // namespace nsx
