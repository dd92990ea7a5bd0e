#pragma once

#include "app/explorer/session/session.h"
#include "widgets/navigation/question_tabs.h"

namespace nsx {

class SelectionTab;
class TableTab;

/// The bottom dock's tabs, bound to the session: it offers those that can be filled, and shows the view asked for.
class SessionTabs : public QuestionTabs {
    Q_OBJECT

public:
    enum QuestionId { Where, Why, WhatIf, Details };
    struct Place {
        std::string key;
        QString title;
        QString question;
        bool canBeFilled = true;
    };

    /// Every view of every tab.
    std::vector<Place> places() const;
    /// Whether the current page is of little use at the dock's usual height.
    bool wantsHeight() const;
    /// Null unless the current page is one.
    TableTab* currentTable() const;
    /// Its table, or whatever stands in that place.
    void focusPage();

protected:
    /// `whereTitle` is the first question.
    SessionTabs(Session& session, bool isOfComparison, const QString& whereTitle, const QString& whereTip);
    /// Adds the report and the selection, which come last.
    void finish();

    Session& m_session;

private:
    bool isInUse() const { return m_session.showsComparison() == m_isOfComparison; }
    bool canFill(const QWidget* page) const;
    void offer();
    void followSelection();
    void follow(const Lead& lead);
    void noteView();

    bool m_isOfComparison;
    SelectionTab* m_selection = nullptr;
    QWidget* m_report = nullptr;
    bool m_hadSelection = false;
};

} // namespace nsx
