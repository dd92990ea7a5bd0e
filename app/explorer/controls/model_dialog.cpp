#include "app/explorer/controls/model_dialog.h"
#include "widgets/base/labels.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpressionValidator>

namespace nsx {

ModelDialog::ModelDialog(const ModelOptions& options, const QString& folder, QWidget* parent)
    : QDialog(parent), m_file(new QLineEdit(options.file)) {
    setWindowTitle(tr("The model and the GPU"));
    described(m_file, "config.json", tr("It gives the sizes of the model's layers"));
    m_file->setPlaceholderText(tr("The file beside the model's weights"));
    m_file->setMinimumWidth(320);
    auto* choose = button(tr("Choose…"), tr("Look for the file"));
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, [this, folder] {
        if (const QString path = QFileDialog::getOpenFileName(this, windowTitle(), folder, "JSON (*.json)");
            !path.isEmpty())
            m_file->setText(path);
    });
    auto* file = new QHBoxLayout;
    file->addWidget(m_file);
    file->addWidget(choose);
    auto* form = new QFormLayout(this);
    form->addRow("config.json", file);

    // What ModelOptions allows, with a decimal point in any locale.
    const auto* validator = new QRegularExpressionValidator(QRegularExpression(R"(([1-9]\d{0,8}(\.\d*)?)?)"), this);
    const auto addFigure = [&](std::optional<double> ModelOptions::*figure, const QString& title,
                               const QString& otherwise) {
        const std::optional<double> value = options.*figure;
        auto* field = new QLineEdit(value ? QString::number(*value, 'g', 12) : QString());
        described(field, title, tr("It may stay empty"));
        field->setValidator(validator);
        field->setPlaceholderText(otherwise);
        form->addRow(title, field);
        m_figures.emplace_back(figure, field);
    };
    addFigure(&ModelOptions::tokens, tr("Tokens in a step"), tr("By the steps' labels"));
    addFigure(&ModelOptions::context, tr("Context or sequence length"), tr("By the steps' labels"));
    addFigure(&ModelOptions::peakGbps, tr("Peak bandwidth, GB/s"), tr("By the GPU's name"));
    addFigure(&ModelOptions::peakTflops, tr("Peak rate, TFLOP/s"), tr("By the GPU's name"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    describeButtons(*buttons, tr("Analyse the run again with these"), tr("Change nothing"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
}

ModelOptions ModelDialog::options() const {
    ModelOptions options = {m_file->text().trimmed()};
    for (const auto& [figure, field] : m_figures) {
        if (!field->text().isEmpty())
            options.*figure = field->text().toDouble();
    }
    return options;
}

} // namespace nsx
