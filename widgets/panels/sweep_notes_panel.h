#pragma once

#include "core/compare/sweep/sweep.h"
#include "widgets/panels/side_panel.h"

namespace nsx {

/// What to do about a sweep, and its warnings.
class SweepNotesPanel : public SidePanel {
    Q_OBJECT
public:
    explicit SweepNotesPanel(QWidget* parent = nullptr);

    void setSweep(const Sweep& sweep);
};

} // namespace nsx
