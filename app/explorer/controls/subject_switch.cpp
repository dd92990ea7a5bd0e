#include "app/explorer/controls/subject_switch.h"
#include "widgets/base/labels.h"

namespace nsx {

SubjectSwitch::SubjectSwitch(Session& session) {
    enum { Both, Baseline, Candidate };
    described(this, tr("What the panels describe"), tr("Have the panels describe the comparison, or one of its runs"));
    setSizeAdjustPolicy(AdjustToContents);
    addItems({tr("A against B"), {}, {}});
    const auto refresh = [this, &session] {
        if (!session.comparison() || !session.baseline().isOpen() || !session.run().isOpen())
            return;
        setItemText(Baseline, "A: " + elided(session.baseline().run().title, 20));
        setItemText(Candidate, "B: " + elided(session.run().run().title, 20));
        setCurrentIndex(session.showsComparison()                   ? Both
                        : &session.focused() == &session.baseline() ? Baseline
                                                                    : Candidate);
    };
    connect(&session, &Session::comparisonChanged, this, refresh);
    connect(&session, &Session::explanationChanged, this, refresh);
    connect(this, &QComboBox::activated, this, [&session](int index) {
        if (index != Both)
            session.focus(index == Baseline ? session.baseline() : session.run());
        session.showComparison(index == Both);
    });
}

} // namespace nsx
