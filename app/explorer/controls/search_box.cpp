#include "app/explorer/controls/search_box.h"

#include "core/base/format.h"
#include "widgets/base/labels.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

namespace nsx {

SearchBox::SearchBox(Session& session) : m_session(session), m_text(new QLineEdit), m_count(muted(plainLabel())) {
    m_text->setPlaceholderText(tr("Find kernels and ranges"));
    described(m_text, m_text->placeholderText(), tr("Light the events with this text in their name (Ctrl+F)"));
    m_text->setClearButtonEnabled(true);
    m_text->setMinimumWidth(100);
    m_text->setMaximumWidth(280);
    m_text->installEventFilter(this);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addStretch(1);
    layout->addWidget(m_count);
    layout->addWidget(m_text, 4);
    const auto addButton = [layout](const QString& text, const QString& name) {
        QToolButton* button = described(new QToolButton, name, name);
        button->setText(text);
        button->setObjectName("quiet");
        layout->addWidget(button);
        return button;
    };
    m_isPattern = addButton(".*", tr("Regular expression"));
    m_isPattern->setCheckable(true);
    connect(addButton("‹", tr("Previous match")), &QToolButton::clicked, this, [this] { step(false); });
    connect(addButton("›", tr("Next match")), &QToolButton::clicked, this, [this] { step(true); });

    m_typing.setSingleShot(true);
    m_typing.setInterval(120);
    const auto noteEdit = [this] {
        m_session.setSearch({m_isPattern->isChecked() ? EventFilter::Pattern : EventFilter::Substring, m_text->text()});
        m_typing.start();
    };
    connect(m_text, &QLineEdit::textEdited, this, noteEdit);
    connect(m_isPattern, &QToolButton::clicked, this, noteEdit);
    connect(&session, &Session::searchChanged, this, [this] {
        m_typing.stop();
        m_isPattern->setChecked(m_session.search().by == EventFilter::Pattern);
        if (m_text->text() != m_session.search().text)
            m_text->setText(m_session.search().text);
    });
    connect(&m_typing, &QTimer::timeout, this, [this] { m_session.light(filter()); });
    connect(&session, &Session::highlightChanged, this, &SearchBox::showCount);
    connect(&session, &Session::selectionChanged, this, &SearchBox::showCount);
    connect(&session, &Session::opened, this, [this] { setEnabled(m_session.run().isOpen()); });
    setEnabled(false);
}

void SearchBox::activate() {
    m_text->setFocus();
    m_text->selectAll();
}

EventFilter SearchBox::filter() const {
    return m_session.search().text.isEmpty() ? EventFilter() : m_session.search();
}

bool SearchBox::isLit() const {
    const HighlightPtr& highlight = m_session.focused().highlight();
    return highlight && highlight->filter() == filter();
}

/// With nothing typed, it steps through whatever a table or a finding has lit.
void SearchBox::step(bool forward) {
    OpenRun& run = m_session.focused();
    m_typing.stop();
    if (isLit() || m_text->text().isEmpty())
        run.stepThroughLit(forward);
    else
        run.light(filter(), true, [&run, forward] { run.stepThroughLit(forward); });
}

void SearchBox::showCount() {
    if (!isLit())
        return m_count->clear();
    const Highlight& lit = *m_session.focused().highlight();
    const auto event = m_session.focused().selectedEvent();
    if (m_isPattern->isChecked() && !QRegularExpression(m_text->text()).isValid())
        m_count->setText(tr("Not a regular expression"));
    else if (event && lit.row(event->track).positionOf(event->event))
        m_count->setText(tr("%1 of %2").arg(formatCount(lit.ordinal(*event)), formatCount(lit.count())));
    else
        m_count->setText(tr("%1 found").arg(formatCount(lit.count())));
}

bool SearchBox::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) {
        step(!(key->modifiers() & Qt::ShiftModifier));
        return true;
    }
    if (key->key() == Qt::Key_Escape) {
        m_session.setSearch({m_session.search().by});
        m_typing.start();
        emit dismissed();
    }
    return false;
}

} // namespace nsx
