#pragma once

#include <QWidget>

#include <optional>
#include <vector>

class QStackedWidget;
class QTabBar;

namespace nsx {

/// Pages under the questions that they answer, in one row: the questions, then the chosen one's tabs. A page that is
/// not offered has no tab unless it is shown, and a question without tabs has none either.
class QuestionTabs : public QWidget {
    Q_OBJECT

public:
    struct Page {
        QWidget* widget;
        std::optional<int> question; ///< Nothing for a page that stands last under every question.
        QString title;
        QString tip;
        bool isOffered = true;
    };

    explicit QuestionTabs(QWidget* parent = nullptr);

    const std::vector<Page>& pages() const { return m_pages; }
    QWidget* currentPage() const;
    QString questionTitle(int question) const { return m_questions[size_t(question)].title; }

    void showPage(QWidget* page);
    /// Its page that was shown last, or else its first. Returns false, and does nothing, where it has none.
    bool showQuestion(int question);
    /// Through the offered pages of all questions, and round again.
    void showNextPage(bool isForward);

signals:
    void currentChanged();

protected:
    /// They count from 0.
    void addQuestion(const QString& title, const QString& tip);
    void addPage(const Page& page);
    /// Leaves the current page if it fails.
    void offerPages(const std::function<bool(const QWidget*)>& isOffered);

private:
    struct Question {
        QString title;
        QString tip;
        QWidget* lastPage = nullptr;
    };

    const Page& pageOf(const QWidget* widget) const;
    bool hasTab(const Page& page) const { return page.isOffered || page.widget == currentPage(); }
    void refreshBars();

    std::vector<Question> m_questions;
    std::vector<Page> m_pages;
    int m_question = 0;
    QTabBar* m_questionBar;
    QTabBar* m_pageBar;
    QStackedWidget* m_stack;
};

} // namespace nsx
