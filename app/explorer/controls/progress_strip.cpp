#include "app/explorer/controls/progress_strip.h"

#include "core/base/message.h"
#include "widgets/base/labels.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace nsx {

ProgressStrip::ProgressStrip(Session& session) {
    QLabel* stage = plainLabel();
    stage->setMinimumWidth(200);
    auto* bar = new QProgressBar;
    described(bar, tr("Progress"), tr("How far this stage is"));
    bar->setTextVisible(false);
    bar->setMaximumHeight(10);
    auto* cancel = button(tr("Cancel"), tr("Stop, and keep what is open"));
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 4, 8, 4);
    layout->addWidget(stage);
    layout->addWidget(bar, 1);
    layout->addWidget(cancel);
    hide();

    const auto refresh = [this, &session, stage, bar] {
        const Progress* progress = session.progress();
        setVisible(progress != nullptr);
        if (!progress)
            return m_poll.stop();
        const QString doing = translated(stageTitle(progress->stage())) + u'…';
        if (const OpenSweep& sweep = session.sweep(); progress == sweep.progress()) {
            stage->setText(tr("Run %1 of %2: %3").arg(sweep.doneCount() + 1).arg(sweep.runs().size()).arg(doing));
            bar->setMaximum(int(sweep.runs().size()));
            bar->setValue(int(sweep.doneCount()));
        } else {
            stage->setText(doing);
            bar->setMaximum(progress->percent() > 0 ? 100 : 0);
            bar->setValue(progress->percent());
        }
        m_poll.start(80);
    };
    connect(&session, &Session::busyChanged, this, refresh);
    connect(&m_poll, &QTimer::timeout, this, refresh);
    connect(cancel, &QPushButton::clicked, &session, &Session::cancel);
}

} // namespace nsx
