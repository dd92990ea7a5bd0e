#include "core/analysis/model/model_inputs.h"

#include "core/base/error.h"

#include <QDir>

namespace nsx {

ModelInputs ModelInputs::read(const ModelOptions& options, const QString& found) {
    ModelInputs inputs = {options, options.file.isEmpty() ? found : options.file};
    if (inputs.configFile.isEmpty())
        return inputs;
    if (QFileInfo(inputs.configFile).isDir())
        inputs.configFile = QDir(inputs.configFile).filePath("config.json");
    try {
        inputs.config = ModelConfig::load(inputs.configFile);
    } catch (const Error& error) {
        inputs.problem = fill("The model's config %1 was not used. %2", named(QFileInfo(inputs.configFile).fileName()),
                              error.explanation());
    }
    return inputs;
}

} // namespace nsx
