#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace nsx {

/// What the window shows while nothing is open.
class WelcomePage : public QScrollArea {
    Q_OBJECT
public:
    struct Entry {
        QString title;
        QString note;
        std::function<void()> open;
    };
    struct Recipe {
        QString profiler;
        QString commands;
    };

    explicit WelcomePage(const std::vector<Recipe>& recipes, QWidget* parent = nullptr);

    void setEntries(const std::vector<Entry>& recent, const std::vector<Entry>& samples);

signals:
    void openRequested();

private:
    void addEntries(const QString& heading, const std::vector<Entry>& entries);

    QVBoxLayout* m_entries;
};

} // namespace nsx
